variables: {x: 10.0, count: 0, lit: false, word: a, goal: 30.0, angle: 350.0, spare: {type: float}}
events: {Halfway: {}}
prefabs:
  Ghost: {tags: [Ghost]}
entities:
  hero: {at: [0, 0], shape: {circle: 4}, body: dynamic, tags: [Player]}
  cart: {at: [0, 200], rotation: 350}
  trap: {at: [50, 0], volume: {box: [10, 10]}}
  goalpost: {at: [100, 0], volume: {box: [10, 10]}}
start: [Trap, Goal, Listen, Steps]
trees:
  Trap: {do: [{wait_for: {event: Volume.Enter, at: trap}}, {log: trap}]}
  Goal: {do: [{wait_for: {event: Volume.Enter, at: goalpost}}, {log: "goal ${event.teleported}"}]}
  Listen: {do: [{wait_for: Halfway}, {set: {count: 7}}]}
  Steps: {do: {while: true, do: [{wait_for: {event: Animation.Marker, at: cart}}, {log: "${event.name}"}]}}
  Watch: {do: [{wait_until: x >= 20}, {log: twenty}]}
  News:
    do:
      - wait_for: Sequence.Started
      - log: ${event.name} starts
      - wait_for: Sequence.Finished
      - log: ${event.name} ${event.ok}
sequences:
  Kinds:
    length: 2s
    tracks:
      - {property: x, keys: [{at: 1s, value: goal}]}
      - {property: count, keys: [{at: 0s, value: 0}, {at: 1s, value: 10}]}
      - {property: lit, keys: [{at: 1s, value: true}]}
      - {property: word, keys: [{at: 0.5s, value: b}, {at: 1s, value: "c${count}"}], end: restore}
      - {property: cart.rotation, keys: [{at: 1s, value: 30}]}
      - {property: angle, angle: true, keys: [{at: 1s, value: 30}]}
      - {property: spare, keys: [{at: 1s, value: 4}], end: restore}
  Walk:
    roles: {hero: hero}
    tracks:
      - {property: hero.position, keys: [{at: 1s, value: [100, 0]}]}
      - {property: x, keys: [{at: 2s, value: 0}]}
  Stroll: {ambient: true, tracks: [{property: hero.position, keys: [{at: 1s, value: [100, 0]}]}]}
  Order:
    length: 1s
    tracks:
      - events: [{at: 1s, do: {log: "last ${count}"}}, {at: 0.5s, do: {emit: Halfway}}]
      - events: [{at: 0.5s, do: {log: "same ${count}"}}]
  Haunt:
    length: 1s
    roles: {ghost: {spawn: Ghost, at: [3, 4]}}
    tracks: [{events: [{at: 0s, do: {log: "${position(ghost)}"}}]}]
  Outer: {roles: {who: cart}, tracks: [{sequences: [{at: 1s, play: Inner, with: {who: who}}]}]}
  Inner:
    roles: {who: required}
    tracks: [{property: who.position, keys: [{at: 1s, value: [1, 1]}]}, {events: [{at: 1s, do: {log: paid}}]}]
  March:
    length: 1s
    tracks:
      - animation:
          - {at: 0s, role: cart, clip: roll, loop: true, every: 0.5s, markers: [{at: 0.1s, name: left}, {at: 0.3s, name: right}]}
  Broken:
    length: 1s
    tracks:
      - {property: x, keys: [{at: 1s, value: spare}]}
      - events: [{at: 0s, do: {fail: oops}}, {at: 1s, do: {log: goes on}}]
  Dial:
    ambient: true
    length: 1s
    tracks:
      - {property: x, keys: [{at: 0s, value: 0}, {at: 1s, value: 60}]}
      - events: [{at: 0s, do: {log: start}}, {at: 0.5s, do: {log: middle}}, {at: 1s, do: {log: end}}]
  Again:
    length: 1s
    tracks:
      - events:
          - {at: 0.5s, do: {set: {count: count + 1}}}
          - {at: 1s, do: {if: count < 3, then: {playback: {seek: 0.25s}}}}
scenarios:
  each type blends in its own way, from the current value:
    - launch: Kinds
    - tick: 1
    - set: {goal: 0}
    - tick: 30
    - expect: x == 20 and count == 5 and not lit and word == 'b' and spare == 4
    - expect: abs(rotation(cart) - 370) < 0.000001 and angle == 370
    - tick: 30
    - expect: x == 30 and count == 10 and lit and word == 'c0' and rotation(cart) == 30
    - set: {x: 1}
    - tick: 1s
    - expect: x == 1 and word == 'a' and not has(spare)
  a track wakes the conditions that wait on its variable:
    - launch: Watch
    - launch: Kinds
    - tick: 30
    - expect_log: []
    - tick: 1
    - expect_log: [twenty]
  an actor is not sensed until the cutscene ends, and then rests:
    - launch: Walk
    - tick: 121
    - expect_log: []
    - tick: 1s
    - expect_log: [goal true]
    - expect: position(hero) == vec(100, 0)
  one that an ambient sequence moves is sensed on the way:
    - launch: Stroll
    - tick: 30
    - expect: not input_locked()
    - tick: 1s
    - expect_log: [trap, goal false]
  an actor that is removed loses only its own tracks:
    - launch: Walk
    - tick: 30
    - despawn: hero
    - tick: 2s
    - expect: x == 0 and not input_locked()
  a sub-sequence plays on without its actor:
    - launch: Outer
    - tick: 30
    - despawn: cart
    - tick: 2s
    - expect_log: [paid]
  the events of a key are handled before the next:
    - launch: Order
    - tick: 1
    - skip: true
    - tick: 1
    - expect_log: [same 7, last 7]
  a spawned role goes, and one that was rebound stays:
    - launch: Haunt
    - tick: 30
    - expect: count_tagged('Ghost') == 1
    - stop: Haunt
    - tick: 1
    - expect: count_tagged('Ghost') == 0
    - launch: {script: Haunt, with: {ghost: cart}}
    - tick: 2s
    - expect: alive(cart)
    - expect_log: ["[3, 4]", "[0, 200]"]
  markers come in each round, also in a skip:
    - launch: March
    - tick: 10
    - expect_log: [left]
    - skip: true
    - tick: 1
    - expect_log: [right, left, right]
  a bad value or a failing key does not end it:
    - launch: Broken
    - tick: 2s
    - expect_diagnostic: bad-value
    - expect_log: [goes on]
    - expect: x == 10
  others hear it start and finish:
    - launch: News
    - launch: Outer
    - tick: 90
    - stop: Outer
    - tick: 1
    - expect_log: [Outer starts, Outer false]
  pause, seek and reverse:
    - launch: Dial
    - tick: 11
    - playback: {sequence: Dial, pause: true}
    - tick: 1s
    - expect: x == 10
    - playback: {sequence: Dial, seek: 0.75s}
    - tick: 1s
    - expect: x == 45
    - expect_log: [start]
    - playback: {sequence: Dial, pause: false, speed: -3}
    - tick: 5
    - expect: x == 30
    - tick: 10
    - expect_log: [middle, start]
    - expect: x == 0 and not running('Dial')
  a loop fires both its ends, and ping-pong a turning point once:
    - launch: Dial
    - playback: {sequence: Dial, loop: true}
    - tick: 61
    - expect_log: [start, middle, end, start]
    - playback: {sequence: Dial, loop: ping_pong}
    - tick: 75
    - expect: x == 45
    - tick: 60
    - expect: x == 15
    - expect_log: [middle, end, middle, start]
  a key can send its own sequence back:
    - launch: Again
    - tick: 3s
    - expect: count == 3 and not input_locked()
  a paused game stands still:
    - launch: Dial
    - tick: 16
    - pause: true
    - tick: 5s
    - pause: false
    - tick: 15
    - expect: x == 30
