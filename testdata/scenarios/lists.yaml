enums:
  Item: [herb, key, sword]
variables:
  held: {type: Item, value: herb}
  bag: {type: list of Item, value: [herb, herb]}
  spare: {type: list of Item, value: []}
  round: {type: list of vec, value: [[0, 0], [90, 0]]}
  seen: {type: list of text, value: []}
  scores: {type: list of int, value: [1, 2]}
  shares: {type: list of float, value: [0.5]}
  pauses: {type: list of duration, value: [1s, 250ms]}
  watch: {type: list of entity, value: [ann, bob]}
  names: [Odo, Ida]
  word: key
  total: 0
events:
  Looted:
    items: {type: list of Item, required: true}
    best: Item
actions:
  craft: {fields: {from: list of Item, into: {type: Item, required: true}}, result: Item}
functions:
  stock: {params: [Item], returns: list of int, value: [3, 4]}
  favourite: {returns: Item}
prefabs:
  Chest:
    variables:
      loot: {type: list of Item, value: []}
      lock: {type: Item, value: key}
      crew: {type: list of entity, value: [bob]}
entities:
  chest: {prefab: Chest, variables: {loot: [sword, key], lock: sword}}
  ann: {at: [0, 0]}
  bob: {at: [9, 0]}
levels:
  Cave:
    entities:
      boss: {variables: {crew: [imp, ann]}}
      imp: {}
trees:
  Unpack:
    inputs: {things: list of Item}
    variables:
      done: {type: list of Item, value: []}
    do:
      - each: {in: things}
        as: thing
        do:
          - set: {things: []}
          - wait: 1s
          - set: {done: "append(done, thing)", held: "${thing}"}
      - log: ${done}
  Collect:
    do:
      - wait_for: Looted
      - set: {bag: event.items, held: "${event.best ?? 'herb'}"}
  Gather:
    do:
      - wait_until: count(bag, 'herb') >= 3
      - log: enough
scenarios:
  reading:
    - expect: len(bag) == 2 and bag[0] == 'herb' and 'herb' in bag and 'key' not in bag and held in bag and word not in bag
    - expect: count(bag, 'herb') == 2 and count(bag, word) == 0 and count(bag, word + 's') == 0
    - expect: round[1].x == 90 and [90, 0] in round and scores == [1, 2] and [1, 2] == scores and scores != [2, 1]
    - expect: len([1, 2]) == 2 and [5, 6][1] == 6 and pauses[1] == 0.25 and watch[1] == bob and names[0] == 'Odo'
    - expect: held == 'herb' and held != 'key' and held in ['key', 'herb'] and held + 's' == 'herbs' and len(held) == 4
    - log: ${bag} ${round} ${seen} ${watch} ${held}
    - expect_log: ["[herb, herb] [[0, 0], [90, 0]] [] [ann, bob] herb"]
  a change makes a new list:
    - set: {spare: bag}
    - set: {bag: "append(bag, 'key')"}
    - expect: bag == ['herb', 'herb', 'key'] and spare == ['herb', 'herb']
    - set: {bag: "without(append(bag, 'herb'), 'herb')", spare: "without(spare, 'sword')"}
    - tick: 1
    - expect: bag == ['herb', 'key', 'herb'] and len(spare) == 2
  each item is read as a field of its type:
    - set:
        bag: [sword, "${word}"]
        seen: [it's, "one, two", ":)", "", "${total} left"]
        scores: [total + 1, min(4, 5)]
        shares: scores
        round: [[1, 2], position(bob)]
        pauses: [2m, 3]
        watch: [bob]
    - tick: 1
    - expect: bag == ['sword', 'key'] and scores == [1, 4] and shares == [1.0, 4.0] and round[1].x == 9
    - expect: seen == ["it's", 'one, two', ':)', '', '0 left'] and pauses[0] == 120 and watch == [bob]
  each waits inside, and goes through the list as it was:
    - launch: {script: Unpack, with: {things: [key, sword]}}
    - tick: 1s
    - expect: held == 'key'
    - tick: 1s
    - expect: held == 'sword'
    - expect_log: ["[key, sword]"]
  each takes a list that is written out:
    - each: {in: [1, 2]}
      as: n
      do: {set: {total: total + n}}
    - each: {in: [north, south]}
      as: way
      do: {set: {seen: "append(seen, way)"}}
    - each: {in: [ann, bob]}
      as: guard
      do: {despawn: guard}
    - tick: 1
    - expect: total == 3 and seen == ['north', 'south'] and not alive(watch[0]) and len(watch) == 2
  an event carries them:
    - launch: Collect
    - emit: {event: Looted, data: {items: [key], best: sword}}
    - tick: 1
    - expect: bag == ['key'] and held == 'sword'
  a wait sees a list change:
    - launch: Gather
    - tick: 2
    - set: {bag: "append(bag, 'herb')"}
    - tick: 1
    - expect_log: [enough]
  the game takes and gives them:
    - craft: {from: bag, into: sword}
      as: made
    - expect: made == 'herb' and stock('key') == [3, 4] and favourite() == 'herb'
  an entity has them:
    - expect: chest.loot == ['sword', 'key'] and chest.lock == 'sword' and chest.crew == [bob]
    - set: {chest.loot: "without(chest.loot, 'sword')"}
    - tick: 1
    - expect: chest.loot == ['key']
  a level remembers a list of its entities:
    - load: Cave
    - tick: 1
    - expect: boss.crew == [imp, ann]
    - set: {boss.crew: [ann, imp, boss]}
    - unload: Cave
    - tick: 2
    - load: Cave
    - tick: 1
    - expect: boss.crew == [ann, imp, boss]
