# The keys of format 1 that knowledge_base_1.yaml lacks: interviews, repairs, points, intervals, counts, rows of
# likelihoods, titles and conditions on a belief. The weights are illustrative, and each expectation follows from
# its comment.
format: 1
title: Every key of a pathway

interview: {first: [age], mistake: 200, budget: 40, stop_at: 95%}

evidence:
  age: {ask: "Age?", type: number}
  confused: Confused?
  door: {ask: "Door?", values: [open, ajar, shut], titles: {ajar: A little open}}
  score: {ask: Score, points: {confused: 1, age >= 65: 1.5, door = shut: -1}}
  scan: {ask: "Scan?", cost: 20, ask_when: 10% <= belief(severe) < 90%}
  rales: Rales?
  swab: Swab?
  culture: {ask: "Culture?", when: decision(infected) != no}
  restart: {ask: "Restart it. Does it work now?", cost: 2}
  replace: {ask: "Replace it. Does it work now?", cost: 9}

hypotheses:
  severe: {prior: 20%}
  infected: {prior: 50%, threshold: 60%}
  rare: {prior: 10% (5 to 20%)}
  resistant: {prior: 20%}
  home: {prior: 50%}
  cause: {prior: {hung: 60%, lease: 30%, dead: 10%}, titles: {hung: It has hung}}
  order_parts: {prior: 20%}

rules:
  - {if: score, then: severe, lr: {below 1: 0.25, up to 1.5: 1, otherwise: 6}}
  - {if: scan, then: severe, ls: 4 (2 to 8), ln: 0.5 (0.25-1)}
  - if: rales
    then: infected
    counts: {true_positive: 18, false_negative: 2, false_positive: 8, true_negative: 72}
  - if: swab
    then: infected
    sensitivity: 80% (95% CI, 70, 88)
    specificity: 60%
  - {if: culture, then: resistant, counts: {true_positive: 9, false_negative: 0, false_positive: 0, true_negative: 9}}
  - if: door
    then: home
    likelihood:
      open: {yes: 0.6, no: 0.1}
      ajar: {yes: 0.3, no: 0.2}
      shut: {yes: 0.1, no: 0.7}
  - {if: restart, then: cause, fixes: {hung: 90%, lease: 60%}}
  - {if: replace, then: cause, fixes: {dead: 100%, otherwise: 50%}}
  - {if: 'belief(cause = dead) > 30% and decision(severe) in [no]', then: order_parts, ls: 16, ln: 0.25}

examples:
  - answers: {confused: yes, age: 65, door: open}       # 2.5 points; 1:4, times 6
    expect: {severe: {probability: 3/5, within: 1e-9, decision: yes}}
  - answers: {confused: no, age: 64}                    # -1 or 0 points, both below 1; 1:4, times 1/4
    expect: {severe: {probability: 1/17, within: 1e-9}}
  - answers: {confused: yes, door: open}                # 1 or 2.5 points, so unknown
    expect: {severe: {probability: 1/5, within: 1e-9}}
  - answers: {score: 2.5}                               # given outright
    expect: {severe: {probability: 3/5, within: 1e-9}}
  - answers: {confused: no, age: 64, scan: yes}         # a shut gate's answer counts; 1:16, times 4
    expect: {severe: {probability: 1/5, within: 1e-9}}
  - answers: {rales: yes, swab: no}                     # 1:1, times 9 and 1/3
    expect: {infected: {probability: 3/4, within: 1e-9}}
  - answers: {rales: yes, culture: yes}                 # a half is added to each count; 1:4, times 19
    expect: {resistant: {probability: 19/23, within: 1e-9}}
  - answers: {rales: no, culture: yes}                  # set aside
    expect: {resistant: {probability: 1/5, within: 1e-9}}
  - answers: {door: ajar}                               # 0.3 : 0.2
    expect: {home: {probability: 3/5, within: 1e-9}}
  - answers: {}                                         # dead is at 10%; 1:4, times 1/4
    expect: {order_parts: {probability: 1/17, within: 1e-9}}
  - answers: {restart: no}                              # 6 : 12 : 10; and 1:4, times 16
    expect:
      cause: {probability: {hung: 3/14, dead: 5/14}, within: 1e-9, decision: lease}
      order_parts: {probability: 4/5, within: 1e-9}
