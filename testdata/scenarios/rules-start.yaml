# The order of the first tick, and a name that two levels share.
start: [A, town, B]
events: {E: {}}
variables: {boss: {type: entity}}
prefabs: {Rat: {scripts: [Hi]}}
entities:
  z: {scripts: [Hi, Ear]}
  a: {scripts: [Hi]}
levels:
  town: {start: [T], entities: {m: {scripts: [Hi]}, door: {interactable: {range: 5}, variables: {k: 1}}}}
  cave: {entities: {door: {variables: {k: 2}}}}
trees:
  A: {do: [{log: A}, {emit: E}, {spawn: {prefab: Rat, name: r}}, {wait: 1s}, {log: late}]}
  B: {do: [{log: B}, {wait_for: Level.Loaded}, {log: "${event.name}"}, {wait_for: Level.Loaded}, {log: "${event.name}"}]}
  T: {do: [{log: T}, {tag: Seen}, {launch: Kid}]}
  Kid: {do: {do: {wait: 9s}, finally: {log: kid}}}
  Hi: {do: {log: "${name(self)}"}}
  Ear: {do: [{wait_for: E}, {log: heard}]}
scenarios:
  start comes first, then entities, events and Level.Loaded:
    - tick: 1
    - expect_log: [A, B, T, z, a, m, heard, main, town]
    - tick: 1
    - expect_log: [r]
    - tick: 58
    - expect_log: []
    - tick: 1
    - expect_log: [late]
  a shared name passes to the level that stays:
    - tick: 2
    - unload: town
    - load: cave
    - tick: 2
    - expect: "door.k == 2 and tagged('Seen') and not running('Kid')"
