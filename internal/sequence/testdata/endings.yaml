variables: {x: 0.0, n: 0}
prefabs: {Puff: {scripts: [Fade], variables: {a: 1.0}, tags: [Puff]}}
entities:
  a: {tags: [T]}
  b: {tags: [T], at: [5,5]}
levels:
  cave: {entities: {bat: {at: [1,1]}}, start: [Flit]}
sequences:
  Quit: {length: 1s, tracks: [{property: a.position, end: restore, keys: [{at: 1s, value: [60,0]}]}, {events: [{at: 0.5s, do: {each: {tagged: T}, as: e, do: [{stop: Quit}, {log: no}]}}, {at: 0.5s, do: {log: never}}]}]}
  Fade: {ambient: true, tracks: [{property: self.a, keys: [{at: 0.2s, value: 0}]}, {events: [{at: 0.2s, do: {despawn: self}}]}]}
  Flit: {ambient: true, loop: true, tracks: [{property: bat.position, keys: [{at: 1s, value: [9,9]}]}]}
  Par: {length: 2s, tracks: [{sequences: [{at: 0s, play: Kid}]}, {events: [{at: 2s, do: {log: parend}}]}]}
  Kid: {length: 1s, tracks: [{events: [{at: 0.5s, hold: true, do: {wait_for: Never}}]}]}
  KillPar: {length: 1s, tracks: [{sequences: [{at: 0s, play: K2}]}]}
  K2: {length: 1s, tracks: [{events: [{at: 0.5s, do: {stop: KillPar}}]}]}
  Self: {length: 0.1s, tracks: [{events: [{at: 0s, do: [{set: {n: n + 1}}, {emit: Again}]}]}]}
triggers: [{id: A, kind: gameplay_event, event: Again, sequence: Self}]
scenarios:
  a key stops its own sequence: [{launch: Quit}, {tick: 1s}, {expect_log: []}, {expect: "position(a).x == 0 and not input_locked()"}]
  actors come and go: [{repeat: 300, do: [{spawn: Puff}, {spawn: Puff}, {tick: 1}]}, {tick: 1s}, {expect: "count_tagged('Puff') == 0"}]
  a level takes its sequences along: [{load: cave}, {tick: 20}, {unload: cave}, {tick: 20}, {expect: "not running('Flit')"}]
  stopping a sub-sequence ends its hold: [{launch: Par}, {tick: 3s}, {stop: Kid}, {tick: 2s}, {expect_log: [parend]}]
  a sub-sequence stops its parent in a skip: [{launch: KillPar}, {tick: 1}, {skip: true}, {tick: 1}, {expect: not input_locked()}]
  a sequence does not set itself off again: [{emit: Again}, {tick: 1s}, {expect: n == 1}]
