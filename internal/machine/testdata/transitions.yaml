variables: {gold: 0, pass: {type: bool}}
events: {Go: {}, Pay: {n: int}, Hit: {damage: int}, Ping: {}, Quit: {}}
entities: {ann: {}, bob: {}}
trees:
  Waiter: [{run: Brief}, {log: it ended}]
  Watcher: [{wait_until: "in_state(ann, 'Order', 'B')"}, {log: seen}]
machines:
  Order:
    start: {do: {log: start}, to: A}
    states:
      A:
        enter: {log: enter A}
        run: {do: [{log: run A}, {wait: 1h}], finally: {log: run cancelled}}
        machine: Inner
        exit: {log: "exit A ${in_state(self, 'Order', 'A')}"}
        on: {Go: {do: {log: "do ${in_state(self, 'Order', 'A')}"}, to: B}}
      B: {enter: {log: "enter B ${in_state(self, 'Order', 'B')}"}, exit: {log: exit B}, on: {Go: B}}
  Inner:
    states: {I: {enter: {log: enter I}, exit: {log: exit I}}}
  Shop:
    variables: {paid: 0}
    states:
      Open:
        on:
          Pay:
            - {when: event.n > 100, to: Rich}
            - when: event.n > 10
              do: {set: {paid: paid + event.n}}
              to: [{when: paid > 50, to: Rich}, Open]
        internal: {Pay: {log: "only ${event.n}"}}
      Rich: {}
  Hurt:
    states:
      Fine: {on: {Hit: {do: [{wait: 2}, {log: "do ${event.damage}"}], to: Down}}, exit: {log: "exit ${event.damage}"}}
      Down:
        enter: {log: "enter ${event.damage}"}
        run: [{wait: 1s}, {log: "run ${event.damage}"}]
        internal: {Hit: {log: "again ${event.damage}"}}
        after: {time: event.damage, to: Up}
      Up: {enter: {log: "up ${event.damage}"}}
  Timed:
    states:
      A: {after: {time: 1s, to: B}, on: {Go: A}}
      B: {after: {time: 1s, when: gold > 0, to: A}}
  Work:
    states:
      Pick: {done: [{when: gold > 0, to: Broken}, {to: Busy}]}
      Busy: {run: {wait: 1s}, done: Resting}
      Broken: {run: [{wait: 1s}, {when: gold < 0, log: never}], done: Resting}
      Resting: {}
  Brief:
    states: {A: {exit: {log: out}, on: {Quit: end}}}
  Lost:
    states: {A: {exit: {log: out}, on: {Go: {to: [{when: gold > 0, to: A}]}}}}
  Faulty:
    states:
      A:
        on:
          Go: [{when: 1 / gold > 0, to: B}, {to: C}]
          Ping: {when: pass, to: B}
          Quit: {do: [{wait: 1s}, {when: gold > 0, log: never}], to: C}
      B: {}
      C: {}
  Listens:
    states:
      A: {run: [{wait_for: Go}, {log: run heard}], on: {Go: {when: gold > 0, to: B}}}
      B: {run: [{wait_for: Go}, {log: too soon}]}
scenarios:
  a transition cancels run, stops the submachine, exits, does and enters:
    - launch: {script: Order, on: ann}
    - expect_log: [start, enter A, run A, enter I]
    - launch: Watcher
    - emit: {event: Go, to: ann}
    - tick: 1
    - expect_log: [run cancelled, exit I, exit A true, do false, enter B true, seen]
    - emit: Go
    - tick: 1
    - expect_log: [exit B, enter B true]
  stopping does the same without do:
    - launch: {script: Order, on: ann}
    - expect_log: [start, enter A, run A, enter I]
    - despawn: ann
    - tick: 1
    - expect_log: [run cancelled, exit I, exit A false]
  guards are tried in order, and targets are read after do:
    - launch: {script: Shop, on: ann}
    - launch: {script: Shop, on: bob}
    - emit: {event: Pay, data: {n: 5}, to: ann}
    - emit: {event: Pay, data: {n: 30}}
    - tick: 1
    - expect_log: [only 5]
    - expect: in_state(ann, 'Shop', 'Open')
    - emit: {event: Pay, data: {n: 30}, to: ann}
    - tick: 1
    - expect: in_state(ann, 'Shop', 'Rich') and in_state(bob, 'Shop', 'Open')
    - emit: {event: Pay, data: {n: 101}, to: bob}
    - tick: 1
    - expect: in_state(bob, 'Shop', 'Rich')
  event is the one that set off the last transition:
    - launch: Hurt
    - emit: {event: Hit, data: {damage: 3}}
    - tick: 1
    - save_and_restore: true
    - tick: 2s
    - emit: {event: Hit, data: {damage: 9}}
    - tick: 179
    - expect_log: [exit 3, do 3, enter 3, again 9, run 3]
    - tick: 1
    - expect_log: [up 3]
  after counts from the last entry, and fires once:
    - launch: Timed
    - tick: 30
    - emit: Go
    - tick: 60
    - expect: in_state('Timed', 'A')
    - tick: 1
    - expect: in_state('Timed', 'B')
    - tick: 1s
    - set: {gold: 1}
    - tick: 5s
    - expect: in_state('Timed', 'B')
  done follows a run that succeeds, and a state with nothing to do:
    - launch: Work
    - expect: in_state('Work', 'Busy')
    - tick: 1s
    - expect: in_state('Work', 'Resting')
  a run that fails leaves the state active:
    - set: {gold: 1}
    - launch: Work
    - tick: 2s
    - expect: in_state('Work', 'Broken')
    - expect_diagnostic: run-failed
  end exits once, and succeeds:
    - launch: Waiter
    - emit: Quit
    - tick: 1
    - expect_log: [out, it ended]
    - expect: not running('Brief')
  a list of targets of which none holds is an error:
    - launch: Lost
    - emit: Go
    - tick: 1
    - expect_log: [out]
    - expect_diagnostic: bad-value
    - expect: not running('Lost')
  a guard that goes wrong does not hold:
    - launch: Faulty
    - emit: Ping
    - emit: Go
    - tick: 1
    - expect_diagnostic: missing-variable
    - expect_diagnostic: bad-value
    - expect: in_state('Faulty', 'C')
  a do that fails still arrives:
    - launch: Faulty
    - emit: Quit
    - tick: 61
    - expect_diagnostic: run-failed
    - expect: in_state('Faulty', 'C')
  the state decides before its run hears:
    - launch: {script: Listens, on: ann}
    - launch: {script: Listens, on: bob}
    - emit: {event: Go, to: ann}
    - tick: 1
    - expect_log: [run heard]
    - set: {gold: 1}
    - emit: {event: Go, to: bob}
    - tick: 1
    - expect_log: []
