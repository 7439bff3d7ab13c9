# States whose conditions lead to each other are cut off, and the machine still works once they stop doing so.
settings: {max_event_depth: 20}
variables: {restless: true, tired: false}
machines:
  Pacer:
    states:
      Left:
        when: [{if: tired, to: Asleep}, {if: restless, to: Right}]
      Right:
        when: [{if: tired, to: Asleep}, {if: restless, to: Left}]
      Asleep: {}
scenarios:
  a cut leaves the state watching its conditions:
    - launch: Pacer
    - tick: 2
    - expect_diagnostic: event-limit
    - set: {restless: false}
    - tick: 2
    - set: {tired: true}
    - tick: 1
    - expect: in_state('Pacer', 'Asleep')
