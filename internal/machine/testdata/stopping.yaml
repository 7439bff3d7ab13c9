variables: {where: ""}
events: {Go: {}, Ping: {}, Again: {}}
trees:
  Restart: [{wait_for: Again}, {stop: Parent}, {launch: Parent}]
machines:
  Quitter:
    states:
      A:
        run: {do: {wait: 1h}, finally: {if: where == 'finally', then: {stop: Quitter}}}
        internal: {Ping: [{log: before}, {stop: Quitter}, {log: after}]}
        exit: [{if: where == 'exit', then: {stop: Quitter}}, {log: exit A}]
        defer: [Again]
        on: {Go: {do: [{if: where == 'do', then: {stop: Quitter}}, {log: do}], to: B}}
      B:
        enter: [{if: where == 'enter', then: {stop: Quitter}}, {log: enter B}]
        run: [{if: where == 'run', then: {stop: Quitter}}, {log: run B}]
        internal: {Again: {log: again}}
        exit: {log: exit B}
  Direct:
    states:
      A: {exit: [{stop: Direct}, {log: exit A}], on: {Go: B, Ping: end}}
      B: {enter: {log: enter B}}
  Parent:
    states:
      P: {machine: Child, exit: {log: exit P}, done: Q}
      Q: {}
  Child:
    states:
      C: {internal: {Ping: [{stop: Parent}, {log: after}]}, exit: {log: exit C}}
scenarios:
  in an internal handler:
    - launch: Quitter
    - emit: Ping
    - tick: 1
    - expect_log: [before, exit A]
    - expect: not running('Quitter')
  in the clean-up of run:
    - {set: {where: finally}}
    - launch: Quitter
    - emit: Go
    - tick: 1
    - expect_log: [exit A]
    - expect: not running('Quitter')
  in exit:
    - {set: {where: exit}}
    - launch: Quitter
    - emit: Go
    - tick: 1
    - expect_log: [exit A]
  in exit, with no do:
    - launch: Direct
    - emit: Go
    - tick: 1
    - launch: Direct
    - emit: Ping
    - tick: 1
    - expect_log: [exit A, exit A]
    - expect: not running('Direct')
  in do:
    - {set: {where: do}}
    - launch: Quitter
    - emit: Go
    - tick: 1
    - expect_log: [exit A]
  in enter:
    - {set: {where: enter}}
    - launch: Quitter
    - emit: Again
    - emit: Go
    - tick: 1
    - expect_log: [exit A, do, exit B]
  in run:
    - {set: {where: run}}
    - launch: Quitter
    - emit: Again
    - emit: Go
    - tick: 1
    - expect_log: [exit A, do, enter B, exit B]
  a submachine stops its parent:
    - launch: Parent
    - emit: Ping
    - tick: 1
    - expect_log: [exit C, exit P]
  a submachine that is stopped is not done:
    - launch: Parent
    - stop: Child
    - tick: 1
    - expect_log: [exit C]
    - expect: in_state('Parent', 'P')
  stopped and launched again:
    - launch: Parent
    - launch: Restart
    - emit: Again
    - tick: 1
    - expect_log: [exit C, exit P]
    - expect: in_state('Child', 'C')
