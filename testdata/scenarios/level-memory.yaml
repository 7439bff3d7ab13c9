# What "remember" adds to a level's memory.
events: {Shuffle: {}, Drop: {}}
prefabs:
  Coin: {tags: [Coin], variables: {worth: 1, twin: {type: entity}}, scripts: [Glint]}
  Ghost: {tags: [Ghost]}
variables: {glints: 0}
levels:
  attic:
    remember: [position, tags, spawned]
    start: [Housework]
    entities:
      crate: {at: [10, 0], shape: {box: [8, 8]}, body: dynamic, tags: [Dusty.Very, Wooden]}
      owner: {variables: {purse: {type: entity}}}
  shed:
    remember: spawned
    start: [Housework]
    entities:
      crate: {at: [10, 0], tags: [Dusty.Very, Wooden]}
      owner: {variables: {purse: {type: entity}}}
  crypt:
    remember: spawned
    start: [Haunting]
sequences:
  Haunting:
    ambient: true
    length: 10s
    roles:
      ghost: {spawn: Ghost}
trees:
  Glint:
    do: {set: {glints: glints + 1}}
graphs:
  Housework:
    nodes:
      shuffle: {on: Shuffle}
      move: {teleport: {entity: crate, to: [70, 5]}}
      dust: {untag: {entity: crate, tag: Dusty.Very}}
      mark: {tag: {entity: crate, tag: Moved}}
      drop: {on: Drop}
      first: {spawn: {prefab: Coin, at: [1, 2], with: {worth: 5}}}
      second: {spawn: {prefab: Coin, at: [3, 4], name: lucky, with: {twin: first.entity}}}
      keep: {set: {owner.purse: first.entity}}
    wires: [shuffle -> move, move -> dust, dust -> mark, drop -> first, first -> second, second -> keep]

scenarios:
  positions and tags are remembered:
    - load: attic
    - tick: 1
    - emit: Shuffle
    - tick: 1
    - unload: attic
    - tick: 2
    - load: attic
    - tick: 1
    - expect: position(crate) == vec(70, 5)
    - expect: tagged(crate, 'Moved') and tagged(crate, 'Wooden') and not tagged(crate, 'Dusty')
    - unload: attic
    - tick: 2
    - load: attic
    - expect: position(crate) == vec(70, 5) and count_tagged('Moved') == 1 and count_tagged('Dusty') == 0

  only what is asked for is remembered:
    - load: shed
    - tick: 1
    - emit: Shuffle
    - tick: 1
    - unload: shed
    - tick: 2
    - load: shed
    - expect: position(crate) == vec(10, 0) and tagged(crate, 'Dusty') and not tagged(crate, 'Moved')

  spawned entities come back with their places, names, variables and references:
    - load: shed
    - tick: 1
    - emit: Drop
    - tick: 2
    - unload: shed
    - tick: 2
    - load: attic
    - expect: count_tagged('Coin') == 0 and glints == 2
    - unload: attic
    - tick: 1
    - load: shed
    - tick: 1
    - expect: count_tagged('Coin') == 2 and glints == 4
    - expect: position(owner.purse) == vec(1, 2) and owner.purse.worth == 5
    - expect: position(entity('lucky')) == vec(3, 4) and entity('lucky').worth == 1 and entity('lucky').twin == owner.purse
    - despawn: entity('lucky')
    - tick: 1
    - unload: shed
    - tick: 2
    - load: shed
    - expect: count_tagged('Coin') == 1 and owner.purse.worth == 5

  what a sequence brings along is not remembered:
    - load: crypt
    - tick: 2
    - unload: crypt
    - tick: 2
    - load: crypt
    - tick: 2
    - expect: count_tagged('Ghost') == 1
