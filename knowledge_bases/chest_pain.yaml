format: 1
title: Chest pain, and the chance of an acute coronary syndrome
description: >
  Not for clinical use. The likelihood ratios are published ones. The groups, costs, action bands
  and advice are illustrative, and no one has tested them on patients.
source: >
  Fanaroff et al., JAMA 2015, as tabulated by thennt.com and copied in
  github.com/reblocke/llm_estimate_lrs. Not compared with the paper's own tables.

# A question to the patient costs 1, a look at the records or the patient 2, and the ECG 4.
evidence:
  # The pain
  typical_pain:
    ask: Is the pain typical of angina?
    help: Pressure behind the breastbone, brought on by effort and eased by rest.
  like_prior_ischemia: Is the pain like an earlier episode of ischaemia?
  changed_pattern: Has the pattern of pain changed in the last 24 hours?
  radiates_to_both_arms: Does the pain spread to both arms?
  radiates_to_neck_or_jaw: Does the pain spread to the neck or jaw?

  # The history
  known_cad: Is the patient known to have coronary artery disease?
  abnormal_stress_test: {ask: "Was an earlier stress test abnormal?", cost: 2}
  peripheral_arterial_disease: Does the patient have peripheral arterial disease?
  diabetes: Does the patient have diabetes?

  # The examination
  pain_on_palpation: {ask: "Does pressing on the chest reproduce the pain?", cost: 2}
  hypotension: {ask: "Is the systolic pressure below 100 mmHg?", cost: 2}
  lung_rales: {ask: "Are there crackles in the lungs?", cost: 2}

  # The ECG
  st_depression: {ask: "Does the ECG show ST depression?", cost: 4}
  ischemic_ecg: {ask: "Does the ECG show any sign of ischaemia?", cost: 4}
  t_wave_inversion: {ask: "Does the ECG show T wave inversion?", cost: 4}

hypotheses:
  acs:
    title: Acute coronary syndrome
    prior: 10%
    decide: {below 2%: Discharge, below 60%: Test, otherwise: Treat}
    advice:
      Discharge: >-
        Look at an ECG first. Then look for another cause, and arrange a follow-up.
        (Not for clinical use.)
      Test: Observe, and repeat the ECG and the troponin. (Not for clinical use.)
      Treat: Treat as an acute coronary syndrome, and call cardiology. (Not for clinical use.)

rules:
  - if: typical_pain
    then: acs
    ls: 1.9
    ln: 0.52
    why: Typical pain says a little for; pain that is not typical halves the odds.
  - {if: like_prior_ischemia, then: acs, ls: 2.2, ln: 0.67}
  - {if: changed_pattern, then: acs, ls: 2, ln: 0.84}

  # Of a group, only the strongest finding for and the strongest against count.
  - {if: radiates_to_both_arms, then: acs, ls: 2.6, ln: 0.93, group: radiation}
  - {if: radiates_to_neck_or_jaw, then: acs, ls: 1.5, ln: 0.91, group: radiation}

  # An abnormal stress test is often how the disease came to be known.
  - {if: known_cad, then: acs, ls: 2, ln: 0.75, group: known_disease}
  - {if: abnormal_stress_test, then: acs, ls: 3.1, ln: 0.92, group: known_disease}
  - {if: peripheral_arterial_disease, then: acs, ls: 2.7, ln: 0.96}
  - {if: diabetes, then: acs, ls: 1.4, ln: 0.9}

  - if: pain_on_palpation
    then: acs
    ls: 0.28
    ln: 1.2
    why: Pain that pressure reproduces points to the chest wall.
  - {if: hypotension, then: acs, ls: 3.9, ln: 0.98}
  - {if: lung_rales, then: acs, ls: 2, ln: 0.95}

  # Three readings of one ECG must not count three times.
  - if: st_depression
    then: acs
    ls: 5.3
    ln: 0.79
    group: ecg
    why: The strongest single finding, though its absence says little.
    source: Fanaroff et al., JAMA 2015
  - {if: ischemic_ecg, then: acs, ls: 3.6, ln: 0.74, group: ecg}
  - {if: t_wave_inversion, then: acs, ls: 1.8, ln: 0.89, group: ecg}

examples:
  # Odds of 1:9, times 5.3. The other two readings of the ECG add nothing.
  - answers: {st_depression: yes, ischemic_ecg: yes, t_wave_inversion: yes}
    expect: {acs: {probability: 5.3/14.3, within: 1e-9, decision: Test}}
  # 1:9 times 5.3, 1.9 and 2.6 is 26.182:9.
  - answers: {st_depression: yes, typical_pain: yes, radiates_to_both_arms: yes}
    expect: {acs: {probability: 26.182/35.182, within: 1e-9, decision: Treat}}
  # 1:9 times 0.52 and 0.28 is 0.1456:9.
  - answers: {typical_pain: no, pain_on_palpation: yes}
    expect: {acs: {probability: 0.1456/9.1456, within: 1e-9, decision: Discharge}}
