variables: {rounds: 0, next: Last}
entities:
  guard: {at: [0, 0]}
trees:
  First:
    - do:
        - parallel:
            - [{wait: 1s}, {detour: Aside}, {log: not logged}]
            - [{wait: 5s}, {log: not logged}]
      finally: [{log: left First}]
  Aside:
    - log: aside
    - jump: Round
  Round:
    - set: {rounds: rounds + 1}
    - wait: 1s
    - if: rounds < 3
      then: [{jump: Round}]
    - jump: ${next}
  Last:
    - log: last on ${self} after ${rounds}
  Caller:
    - run: {script: First, on: guard}
    - log: back
  AtOnce:
    - parallel:
        - jump: Last
        - log: not logged
machines:
  Guard:
    states:
      Talk:
        run: [{detour: Round}, {log: machine goes on}]

scenarios:
  a jump leaves all detours, and run waits for the whole:
    - launch: Caller
    - tick: 2.5s
    - expect_log: [aside, left First]
    - expect: running('First') and running('Round') and not running('Aside')
    - tick: 2s
    - expect_log: [last on guard after 3, back]
    - expect: not running('First')
  stop ends the whole:
    - launch: {script: First, on: guard}
    - tick: 1.5s
    - stop: {script: First, on: guard}
    - tick: 5s
    - expect_log: [aside, left First]
    - expect: not running('Round')
  a jump starts no more branches:
    - launch: {script: AtOnce, on: guard}
    - expect_log: [last on guard after 0]
  a machine can detour:
    - launch: {script: Guard, on: guard}
    - tick: 4s
    - expect_log: [last on guard after 3, machine goes on]
