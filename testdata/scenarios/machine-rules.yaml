# Machine-wide transitions, transitions on conditions, and the two ways for a machine to end.
variables: {a: false, b: false, rage: 0}
events: {Died: {}, Hit: {damage: int}, Go: {}, Quit: {}}
entities:
  lich: {variables: {hp: 100}, scripts: [Lich]}
  scout: {at: [0, 0]}
machines:
  Lich:
    on:
      Died: Dead
      Hit:
        - {when: event.damage > 50, do: {wait: 1s}, to: Dead}
        - {when: event.damage > 5, to: Angry}
    states:
      Calm:
        run: {while: true, do: [{wait: 1s}, {log: hum}]}
        exit: {log: no longer calm}
        when:
          - {if: self.hp <= 20, to: Angry}
      Angry:
        enter: {set: {rage: rage + 1}}
        on:
          Died: {when: rage == 1, to: Calm}
      Dead:
        enter: {log: dead}
  Race:
    states:
      Wait:
        run: {log: started}
        on: {Go: Gone}
        when:
          - {if: a, to: A}
          - {if: b, do: {wait: 1s}, to: B}
      A: {}
      B: {}
      Gone: {}
  Watch:
    states:
      Near:
        when: {if: position(scout).x > 10, to: end}
  Job:
    states:
      Busy:
        on: {Go: end, Quit: fail}
  Old:
    states:
      Busy:
        on: {Quit: fail}
      fail: {}
trees:
  Boss:
    do:
      selector: [[{run: Job}, {log: well done}], {log: too bad}]
scenarios:
  a condition leaves the state as soon as it holds:
    - tick: 1.5s
    - set: {lich.hp: 21}
    - tick: 1
    - expect: in_state(lich, 'Lich', 'Calm')
    - set: {lich.hp: 20}
    - tick: 1
    - expect: in_state(lich, 'Lich', 'Angry')
    - tick: 2s
    - expect_log: [hum, no longer calm]
  a condition that holds on entry passes through the state:
    - set: {a: true}
    - launch: Race
    - expect: in_state('Race', 'A')
    - expect_log: []
  of several that hold, the first written wins:
    - launch: Race
    - set: {b: true, a: true}
    - tick: 1
    - expect: in_state('Race', 'A')
  its do may wait:
    - launch: Race
    - set: {b: true}
    - tick: 0.5s
    - expect: not in_state('Race', 'Wait') and not in_state('Race', 'B')
    - set: {a: true}
    - tick: 1s
    - expect: in_state('Race', 'B')
  a state that has been left watches nothing:
    - launch: Race
    - emit: Go
    - tick: 1
    - set: {a: true}
    - tick: 2
    - expect: in_state('Race', 'Gone')
  a position is looked at in each tick:
    - launch: Watch
    - tick: 3
    - teleport: {entity: scout, to: [11, 0]}
    - tick: 2
    - expect: not running('Watch')
  a machine-wide transition applies in every state, and does not re-enter its target:
    - emit: {event: Died, to: lich}
    - emit: {event: Died, to: lich}
    - tick: 2
    - expect_log: [no longer calm, dead]
  the state's own transition goes first:
    - emit: {event: Hit, to: lich, data: {damage: 6}}
    - emit: {event: Hit, to: lich, data: {damage: 6}}
    - emit: {event: Died, to: lich}
    - tick: 2
    - expect: rage == 1 and in_state(lich, 'Lich', 'Calm')
  one that would re-enter does not fall through to the next:
    - emit: {event: Hit, to: lich, data: {damage: 60}}
    - tick: 2s
    - emit: {event: Hit, to: lich, data: {damage: 60}}
    - tick: 1
    - expect: rage == 0 and in_state(lich, 'Lich', 'Dead')
  end succeeds:
    - launch: Boss
    - emit: Go
    - tick: 1
    - expect_log: [well done]
  fail fails:
    - launch: Boss
    - emit: Quit
    - tick: 1
    - expect_log: [too bad]
  a state that is called fail is still that state:
    - launch: Old
    - emit: Quit
    - tick: 1
    - expect: in_state('Old', 'fail')
