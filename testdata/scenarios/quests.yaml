# A quest is a machine with a title.
enums:
  Item: [herb, key]
variables:
  bag: {type: list of Item, value: []}
events: {Thanked: {}, Insulted: {}, Ask: {}, Lit: {}}
levels:
  village:
    start: [Beacon]
    entities:
      elder: {scripts: [Elder]}
machines:
  Herbs:
    quest: Three herbs
    on: {Insulted: fail}
    states:
      Find:
        journal: Pick herbs (${count(bag, 'herb')} of 3)
        when: {if: "count(bag, 'herb') >= 3", to: Return}
      Return:
        journal: Go back to the elder
        on: {Thanked: end}
  Beacon:
    quest: Light the beacon
    states:
      Dark:
        enter: {log: it is dark}
        on: {Lit: end}
trees:
  Elder:
    do: {while: true, do: [{wait_for: Ask}, {succeed: {launch: Herbs}}]}
  Reward:
    do:
      - wait_until: in_state('Herbs', 'Return')
      - log: go back
      - wait_until: quest('Herbs') == 'done'
      - log: reward
scenarios:
  it goes from unknown through active to done:
    - launch: Reward
    - expect: quest('Herbs') == 'unknown'
    - launch: Herbs
    - tick: 2
    - expect: quest('Herbs') == 'active'
    - set: {bag: "['herb', 'herb', 'herb']"}
    - tick: 1
    - emit: Thanked
    - tick: 2
    - expect: quest('Herbs') == 'done' and not running('Herbs')
    - expect_log: [go back, reward]
  fail fails it, and it can be started again:
    - launch: Herbs
    - emit: Insulted
    - tick: 2
    - expect: quest('Herbs') == 'failed'
    - launch: Herbs
    - tick: 1
    - expect: quest('Herbs') == 'active'
  stopping it fails it:
    - launch: Herbs
    - stop: Herbs
    - tick: 2
    - expect: quest('Herbs') == 'failed'
  it outlasts the entity and the level that started it, and runs only once:
    - launch: Reward
    - load: village
    - tick: 2
    - emit: {event: Ask, to: elder}
    - tick: 1
    - unload: village
    - tick: 2
    - expect: quest('Herbs') == 'active' and quest('Beacon') == 'active'
    - load: village
    - tick: 2
    - emit: {event: Ask, to: elder}
    - set: {bag: "['herb', 'herb', 'herb']"}
    - tick: 2
    - stop: Herbs
    - tick: 1
    - expect: quest('Herbs') == 'failed'
    - expect_log: [it is dark, go back]
  a level does not start a quest that has ended:
    - load: village
    - tick: 2
    - emit: Lit
    - tick: 1
    - unload: village
    - tick: 2
    - load: village
    - tick: 2
    - expect: quest('Beacon') == 'done'
    - expect_log: [it is dark]
