# A skip has the effects of watching: what a key or a track sets in motion happens before the next key.
variables: {done: false, water: 0.0, gold: 0}
events: {Attack: {}, Bell: {}, Signal: {}}
actions:
  film: {waits: true}
  bow: {waits: true, skippable: true}
prefabs:
  Guard: {scripts: [Obey]}
entities:
  rock: {tags: [Rock]}
  joe: {shape: {circle: 8}, body: kinematic}
  kite: {at: [0, 100]}
levels:
  camp:
    entities:
      sentry: {prefab: Guard}
trees:
  Obey: {do: [{wait_for: Attack}, {set: {done: true}}]}
  Flood: {do: [{wait_until: water > 5}, {set: {done: true}}]}
  Spot: {do: [{wait_until: position(kite).x > 90}, {set: {done: true}}]}
triggers:
  - {id: Ring, kind: gameplay_event, event: Bell, sequence: Aside, busy: drop}
sequences:
  Muster: {tracks: [{events: [{at: 1s, do: {spawn: {prefab: Guard}}}, {at: 2s, do: {emit: Attack}}]}]}
  Arrive: {tracks: [{events: [{at: 1s, do: {load: camp}}, {at: 2s, do: {emit: Attack}}]}]}
  Order: {tracks: [{events: [{at: 1s, hold: true, do: [{spawn: {prefab: Guard}}, {say: Charge}, {emit: Attack}]}]}]}
  Clear: {tracks: [{events: [{at: 1s, do: {despawn: rock}}, {at: 2s, do: {set: {done: "count_tagged('Rock') == 0"}}}]}]}
  Tide: {tracks: [{property: water, keys: [{at: 1s, value: 10}, {at: 2s, value: 0}]}]}
  Fly: {tracks: [{property: kite.position, keys: [{at: 1s, value: [100, 100]}, {at: 2s, value: [0, 100]}]}]}
  Ring: {length: 2s, tracks: [{events: [{at: 1s, do: {emit: Bell}}]}]}
  Aside: {tracks: [{events: [{at: 0s, do: {log: aside}}]}]}
  Walk:
    length: 2s
    tracks: [{events: [{at: 1s, hold: true, do: {walk: {entity: joe, to: [300, 0], speed: 60}}}]}]
  Hurry:
    length: 2s
    tracks:
      - events:
          - {at: 1s, hold: true, do: {succeed: {timeout: 1s, do: {walk: {entity: kite, to: [600, 100], speed: 60}}}}}
  Waits:
    length: 60s
    tracks:
      - events:
          - {at: 10s, hold: true, do: [{bow: {}}, {log: bowed}]}
          - {at: 20s, hold: true, do: [{film: {}}, {log: filmed}]}
          - {at: 30s, hold: true, do: [{wait_for: Signal}, {log: signalled}]}
          - {at: 40s, hold: true, do: [{wait_until: gold > 0}, {log: paid}]}
  Patient:
    length: 60s
    tracks: [{events: [{at: 1s, hold: true, do: {selector: [{timeout: 1s, do: {wait_for: Signal}}, {log: late}]}}]}]
  Outer:
    length: 60s
    tracks: [{events: [{at: 1s, hold: true, do: [{play: Inner}, {log: outer}]}]}]
  Inner: {ambient: true, tracks: [{events: [{at: 30s, do: {log: inner}}]}]}
  Choice:
    length: 9s
    tracks:
      - events:
          - at: 1s
            hold: true
            do: [{say: So.}, {ask: {text: Deal?, options: [{text: Sure, do: {log: sure}}, {text: Never, do: {log: never}}]}}]
  Shout:
    length: 9s
    tracks: [{events: [{at: 1s, hold: true, do: {race: [[{say: {text: Run, for: 2s}}, {log: shouted}], [{wait: 1s}, {log: cut off}]]}}]}]
scenarios:
  a spawned entity starts its scripts:
    - launch: Muster
    - tick: 1
    - skip: true
    - tick: 1
    - expect: done and not input_locked()
  so do the entities of a loaded level:
    - launch: Arrive
    - tick: 1
    - skip: true
    - tick: 1
    - expect: done
  and before the end of a line:
    - launch: Order
    - tick: 1
    - skip: true
    - tick: 1
    - expect: done
  a removal finishes:
    - launch: Clear
    - tick: 1
    - skip: true
    - tick: 1
    - expect: done
  a wait sees the peak of a variable:
    - launch: Flood
    - launch: Tide
    - tick: 1
    - skip: true
    - tick: 1
    - expect: done and water == 0
  and the peak of a position:
    - launch: Spot
    - launch: Fly
    - tick: 1
    - skip: true
    - tick: 1
    - expect: done and position(kite).x == 0
  a trigger finds the cutscene busy:
    - launch: Ring
    - tick: 1
    - skip: true
    - tick: 5
    - expect_log: []
  a walk ends at its goal:
    - launch: Walk
    - tick: 10
    - skip: true
    - tick: 1
    - expect: position(joe).x == 300 and not input_locked()
    - tick: 10
    - expect: position(joe).x == 300
  so does one that is under way:
    - launch: Walk
    - tick: 2s
    - skip: true
    - tick: 1
    - expect: position(joe).x == 300 and not input_locked()
  a timeout stops a walk where it would have:
    - launch: Hurry
    - tick: 1
    - skip: true
    - tick: 1
    - expect: round(position(kite).x) == 59 and not input_locked()
  what cannot be skipped is waited for, and the skip goes on:
    - launch: Waits
    - tick: 1
    - skip: true
    - tick: 5
    - expect_log: [bowed]
    - complete: film
    - tick: 5
    - expect_log: [filmed]
    - emit: Signal
    - tick: 5
    - expect_log: [signalled]
    - set: {gold: 1}
    - tick: 1
    - expect_log: [paid]
    - expect: not input_locked()
  a timeout around such a wait takes its time:
    - launch: Patient
    - tick: 1
    - skip: true
    - tick: 1s
    - expect_log: []
    - tick: 1
    - expect_log: [late]
    - expect: not input_locked()
  a sequence that a hold plays is skipped too:
    - launch: Outer
    - tick: 1
    - skip: true
    - tick: 3
    - expect_log: [inner, outer]
    - expect: not input_locked()
  a bark takes its time in a race:
    - launch: Shout
    - tick: 1
    - skip: true
    - tick: 1
    - expect_log: [cut off]
  a choice ends the skip:
    - launch: Choice
    - tick: 10
    - skip: true
    - tick: 2
    - expect_line: Deal?
    - answer: 2
    - tick: 1s
    - expect_log: [never]
    - expect: input_locked()
    - skip: true
    - tick: 1
    - expect: not input_locked()
