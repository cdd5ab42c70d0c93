format: 1
title: Suspected pulmonary embolism, from the Wells score to the scan
description: >
  Not for clinical use. The points, and the accuracy of the score and of both tests, are published
  ones. The prior, costs, gates, action bands and advice are illustrative, and no one has tested them
  on patients. The score and the tests are taken as independent.
source: >
  The points: the Wells rule, as tabulated in "Wells rule and VTE prophylaxis",
  community.the-hospitalist.org. Its three bands: Qaseem et al., Ann Fam Med 2007;5:57, table 2.
  Their prevalences: Ceriani et al. 2010, doi:10.1111/j.1538-7836.2010.03801.x. The tests: Patel et al.,
  Blood Adv 2020;4:4296. The last two are from the abstracts.

# A question at the bedside costs 1, and a wrong decision as much as fifty scans.
interview:
  mistake: 10000
  # The score is completed, though the next test is often plain before that.
  # The D-dimer comes next, if its gate is open.
  first: [dvt_signs, likeliest, heart_rate, immobile, earlier_clot, haemoptysis, cancer, d_dimer]

evidence:
  dvt_signs: Are there symptoms and signs of a deep vein thrombosis?
  likeliest: Is embolism more likely than any other diagnosis?
  heart_rate:
    ask: What is the heart rate?
    type: number
    unit: /min
    range: [20, 300]
  immobile: Has the patient been immobilised, or had surgery, in the last four weeks?
  earlier_clot: Has the patient had a deep vein thrombosis or an embolism before?
  haemoptysis: Is the patient coughing up blood?
  cancer: Does the patient have an active cancer?

  wells:
    ask: Wells score
    points:
      dvt_signs: 3
      likeliest: 3
      heart_rate > 100: 1.5
      immobile: 1.5
      earlier_clot: 1.5
      haemoptysis: 1
      cancer: 1

  # At a high score a normal D-dimer does not rule embolism out, even after a normal scan. So it is
  # ordered only if the score is known to be 6 or less.
  d_dimer:
    ask: Is the D-dimer raised?
    cost: 20
    ask_when: wells <= 6 and 3% <= belief(embolism) < 40%
  # The scan is for whoever is not ruled out. That includes a patient whose D-dimer is unknown.
  scan:
    ask: Does the CT pulmonary angiogram show an embolus?
    cost: 200
    ask_when: belief(embolism) >= 3%

hypotheses:
  embolism:
    title: Pulmonary embolism
    prior: 20%
    decide: {below 3%: Rule out, below 80%: Test further, otherwise: Treat}
    advice:
      Rule out: |
        Look for another cause, and tell the patient when to come back.
        (Not for clinical use.)
      Test further: |
        Embolism is neither ruled out nor shown.
        If the scan has been done, ask a senior colleague about an ultrasound of the legs.
        (Not for clinical use.)
      Treat: |
        Assess the risk of bleeding, and start anticoagulation.
        (Not for clinical use.)

rules:
  # Ceriani gives the prevalence in each band: 6% (4 to 8), 23% (18 to 28) and 49% (43 to 56). Each
  # ratio is those odds over the prior odds of 1:4, so the score alone gives the published figures.
  - if: wells
    then: embolism
    lr:
      below 2: 0.255 (0.167 to 0.348)
      up to 6: 1.19 (0.878 to 1.56)
      otherwise: 3.84 (3.02 to 5.09)
    source: Derived from Ceriani et al. 2010
  - if: d_dimer
    then: embolism
    sensitivity: 97% (96% to 98%)
    specificity: 41% (36% to 46%)
    why: A normal result says much, and a raised one little.
    source: Patel et al. 2020
  - if: scan
    then: embolism
    sensitivity: 94% (89% to 97%)
    specificity: 98% (97% to 99%)
    source: Patel et al. 2020

examples:
  # The published prevalences.
  - answers: {wells: 0}
    expect: {embolism: {probability: 6%, within: 0.001}}
  - answers: {dvt_signs: yes, likeliest: yes, heart_rate: 110}
    expect: {embolism: {probability: 49%, within: 0.001}}
  # Odds of 1:4, times 0.255 and 0.03/0.41, are 0.00765:1.64.
  - answers: {wells: 1.5, d_dimer: no}
    expect: {embolism: {probability: 0.00765/1.64765, within: 1e-9, decision: Rule out}}
  # Odds of 1:4, times 3.84 and 0.94/0.02, are 45.12:1.
  - answers: {wells: 7, scan: yes}
    expect: {embolism: {probability: 45.12/46.12, within: 1e-9, decision: Treat}}
