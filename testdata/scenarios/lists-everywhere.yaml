# Enums and lists in graphs, machines and sequences.
enums:
  Item: [herb, key, sword]
variables:
  held: {type: Item, value: herb}
  bag: {type: list of Item, value: [herb]}
  scores: {type: list of int, value: [0]}
  round: [[5, 0], [9, 0]]
events:
  Looted: {items: list of Item, best: Item}
entities:
  ann: {at: [0, 0], variables: {wants: key}, scripts: [Want]}
choosers:
  Prizes: [{when: held == 'sword', value: [key, key]}, {value: [herb]}]
graphs:
  Loot:
    nodes:
      looted: {on: Looted}
      all: {query: {items: "append(looted.items, looted.best)"}}
      pause: {wait: 1s}
      keep: {set: {bag: all.items, held: "${looted.best}"}}
    wires: [looted -> pause -> keep]
machines:
  Want:
    inputs: {wants: Item}
    start: Waiting
    states:
      Waiting:
        on:
          Looted: {when: wants in event.items, to: Glad}
      Glad: {}
sequences:
  Swap:
    tracks:
      - property: held
        keys: [{at: 0s, value: key}, {at: 1s, value: sword}]
      - property: scores
        keys: [{at: 0s, value: [1, 2]}, {at: 1s, value: [3]}]
      - property: ann.position
        keys: [{at: 1s, value: "round[1]"}]
      - events:
          - at: 1s
            do:
              each: {in: choose('Prizes')}
              as: prize
              do: {set: {bag: "append(bag, prize)"}}
scenarios:
  a graph and a machine read an event's list:
    - launch: Loot
    - emit: {event: Looted, to: ann, data: {items: [herb], best: key}}
    - tick: 1
    - expect: in_state(ann, 'Want', 'Waiting')
    - emit: {event: Looted, data: {items: [key], best: sword}}
    - tick: 2s
    - expect: bag == ['key', 'sword'] and held == 'sword' and in_state(ann, 'Want', 'Glad')
  tracks step from one value to the next:
    - launch: Swap
    - tick: 0.5s
    - expect: held == 'key' and scores == [1, 2]
    - tick: 1s
    - expect: held == 'sword' and scores == [3] and position(ann).x == 9 and bag == ['herb', 'key', 'key']
  a skip ends the same:
    - launch: Swap
    - tick: 2
    - skip: true
    - tick: 2
    - expect: held == 'sword' and scores == [3] and position(ann).x == 9 and bag == ['herb', 'key', 'key']
  a word that is worked out must be a member:
    - selector:
        - set: {held: "${held + 's'}"}
        - expect_diagnostic: bad-value
    - expect: held == 'herb'
  a word names an input that is known only at run time:
    - launch: {script: "${'Wa' + 'nt'}", with: {wants: sword}}
    - expect: running('Want')
