# Where levels meet triggers, names and saves.
variables: {n: 0}
events: {Go: {}}
prefabs: {Rat: {tags: [Rat]}}
entities:
  hero: {at: [0, 0], shape: {circle: 4}, tags: [Player]}
start: [Main, Follow]
levels:
  town:
    start: [Town]
    entities:
      chest: {at: [50, 0], variables: {open: false}, interactable: {range: 10}, scripts: [Chest]}
      vase: {at: [60, 0]}
      gate: {at: [200, 0], volume: {circle: 10}}
  cave:
    remember: false
    entities:
      bat: {variables: {hp: 2}}
graphs:
  Main:
    nodes:
      l: {on: Level.Loaded}
      a: {log: "main sees ${l.name}"}
      s: {on: Level.Shutdown}
      b: {log: "main loses ${s.name}"}
    wires: [l -> a, s -> b]
  Town:
    nodes:
      l: {on: Level.Loaded}
      a: {log: "town sees ${l.name}"}
      s: {on: Level.Shutdown}
      b: {log: "town loses ${s.name}"}
      g: {on: Go}
      r: {spawn: {prefab: Rat}}
      u: {unload: town}
      c: {load: cave}
    wires: [l -> a, s -> b, g -> r, r -> u, u -> c]
  Count:
    nodes:
      u: {on: Level.Update}
      a: {set: {n: n + 1}}
    wires: [u -> a]
trees:
  Chest: {do: [{wait_for: Entity.Unspawned}, {log: "chest ${event.cause}"}]}
  Follow: {do: {while: true, do: [{wait_for: {event: Volume.Enter, at: gate}}, {log: at gate}]}}
sequences:
  Hi: {length: 1s, tracks: [{events: [{at: 0s, do: {log: hi}}]}]}
triggers:
  - {id: Gate, kind: area_enter, volume: gate, sequence: Hi, consume: true}
scenarios:
  a level remembers, in a save too, unless told not to:
    - tick: 1
    - expect_log: [main sees main]
    - load: town
    - tick: 1
    - expect_log: [main sees town, town sees town]
    - load: cave
    - tick: 1
    - expect_log: [main sees cave]
    - set: {chest.open: true, bat.hp: 1}
    - despawn: vase
    - disable: chest
    - unload: town
    - tick: 1
    - expect_log: [main loses town, town loses town, chest unloaded]
    - unload: cave
    - tick: 1
    - save_and_restore: true
    - load: town
    - load: cave
    - tick: 1
    - expect: chest.open and not enabled(chest) and not alive(vase) and bat.hp == 2
  a trigger stays spent, and a name is followed, across visits:
    - load: town
    - tick: 1
    - teleport: {entity: hero, to: [200, 0]}
    - tick: 2s
    - expect_log: [main sees main, main sees town, town sees town, at gate, hi]
    - unload: town
    - tick: 2
    - load: town
    - tick: 2
    - expect_log: [main loses town, town loses town, chest unloaded, main sees town, town sees town, at gate]
  unloading and loading in one tick starts it afresh:
    - load: town
    - tick: 1
    - set: {chest.open: true}
    - unload: town
    - load: town
    - tick: 2
    - expect: chest.open and alive(chest) and running('Town')
    - expect_log: [main sees main, main sees town, town sees town, main loses town, town loses town, chest unloaded, main sees town, town sees town]
  a level unloads itself with what it spawned:
    - load: town
    - tick: 1
    - emit: Go
    - tick: 3
    - expect: alive(bat) and not alive(chest) and count_tagged('Rat') == 0 and not running('Town')
  main hears only its own update:
    - load: town
    - launch: Count
    - tick: 10
    - expect: n == 10
  loading what is loaded does nothing:
    - load: town
    - load: town
    - tick: 1
    - load: town
    - unload: cave
    - tick: 1
    - expect_log: [main sees main, main sees town, town sees town]
