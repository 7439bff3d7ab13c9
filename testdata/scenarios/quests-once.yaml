# A quest runs once at a time, however it is started.
events: {Done: {}}
entities: {ann: {}, bob: {}}
trees:
  Offer:
    do:
      selector:
        - run: Errand
        - log: taken
  Aside:
    do: {detour: Errand}
machines:
  Errand:
    quest: An errand
    states:
      Go: {enter: {log: begun}, on: {Done: end}}
  Chapter:
    states:
      First: {machine: Errand, done: end}
scenarios:
  run fails while it is active, and starts it again afterwards:
    - launch: {script: Offer, on: ann}
    - launch: {script: Offer, on: bob}
    - expect_log: [begun, taken]
    - emit: Done
    - tick: 1
    - expect: quest('Errand') == 'done'
    - launch: {script: Offer, on: bob}
    - expect_log: [begun]
    - expect: quest('Errand') == 'active'
  a state does not start it a second time:
    - launch: {script: Chapter, on: ann}
    - launch: {script: Chapter, on: bob}
    - expect_log: [begun]
    - expect_diagnostic: run-failed
  nor does a detour:
    - launch: Errand
    - launch: Aside
    - expect_log: [begun]
    - expect_diagnostic: bad-value
