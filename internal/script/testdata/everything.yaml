# Every key of the format, in its long and its short forms. It is for the reader alone, and need not compile.
x-anchors:
  guard: &guard {shape: {circle: 4}, tags: [Guard]}
settings:
  tick_rate: 30
  teleport_distance: 64.5
  max_event_depth: 10
  max_event_count: 100
  max_steps_per_tick: 50
  max_continue_time: 2ms
  max_loop_iterations: 7
  missing_variable: fail
variables:
  gold: 0
  light: {type: float, value: 1}
  pass: {type: bool}
  home: [1, 2.5]
  delay: 1m30s
  title: "2s"
events:
  Hit: {damage: int}
  Alarm:
actions:
  open_gate: {fields: {speed: float}, waits: true, result: int}
functions:
  roll: {params: [int, text], returns: float, value: 3}
properties:
  glow: color
tracks:
  rumble: {strength: float}
choosers:
  Greeting: [{when: gold > 9, value: rich}, poor]
prefabs:
  Rat: {shape: {polygon: [[0, 0], [4, 0], [0, 4]]}, body: {kind: kinematic, mass: 2, friction: 0.5, elasticity: 0.1, rotates: true}}
entities:
  hero: {external: true, at: [0, 0], rotation: 90, shape: {segment: [[0, 0], [0, 9]], radius: 2}, body: dynamic, variables: {hp: 3}, scripts: Hero}
  hall: {volume: {box: [40, 40], tag: Player}, enabled: false}
  door: {prefab: Rat, interactable: {range: 32, prompt: Open}}
  ann: {<<: *guard, tags: Captain}
levels:
  town: {entities: {well: {}}, start: [Market], remember: false}
start: Quest
trees:
  Short: [{log: a}]
  Quest:
    inputs: {rank: int}
    variables: {tries: 0}
    max_loop_iterations: 3
    do:
      - {log: a, id: first, enabled: false, when: [gold > 0, pass]}
      - [{sequence: {log: b}}, {selector: [{fail: why}, {succeed: true}]}]
      - {if: pass, then: {log: c}, else: {log: d}}
      - {while: true, do: {wait: 1s}}
      - {repeat: 2, as: i, do: {wait_until: pass}}
      - {each: {tagged: Enemy, inside: hall}, as: foe, do: {despawn: foe}}
      - {parallel: [{wait_for: Alarm}, {race: [{wait_for: {event: Hit, at: hero, when: event.damage > 1}}]}]}
      - {do: {lock_input: {random: [{invert: {fail: {}}}]}}, timeout: 2s}
      - {do: {run: Short}, finally: {stop: {script: Short, on: hero}}}
      - {play: {script: Intro, with: {boss: hero}}}
      - {launch: {script: Guard, on: ann}}
      - {set: {gold: gold + 1, home: [gold + 1, 2]}}
      - {unset: pass}
      - {emit: {event: Hit, to: hero, data: {damage: 1}, scope: state, substates: false, internal: false, queue: keep_last, expire: 1s}}
      - [{tag: Won}, {untag: {entity: hero, tag: Won}}]
      - {spawn: {prefab: Rat, at: [0, 0], rotation: 5, name: rat, with: {hp: 1}}}
      - [{load: town}, {unload: town}, {enable: hall}, {disable: hall}]
      - [{teleport: {entity: hero, to: home}}, {push: {entity: hero, velocity: [1, 0]}}, {walk: {entity: hero, to: home, speed: 9}}]
      - [{say: Hello}, {ask: {who: Ann, text: Well?, options: [Nothing, {text: Pay, when: gold > 0, do: {log: paid}}]}}]
      - {open_gate: {speed: 2}, as: result}
machines:
  Guard:
    start: {do: {log: up}, to: Patrol}
    states:
      Patrol:
        enter: {log: in}
        run: {wait: 5s}
        exit: {log: out}
        on:
          Hit: Stunned
          Alarm: [{when: gold > 0, do: {wait: 1s}, to: [{when: pass, to: Chase}, end]}, Chase]
        defer: [Talk]
        internal: {Ping: {log: pong}}
        after: {time: 9s, to: Chase}
        done: Chase
      Stunned: {machine: Wobble, with: {n: 1}, history: true}
      Chase: {class: Chasing}
      Idle:
graphs:
  Prints:
    nodes:
      step: {on: Animation.Marker, at: hero, when: event.name == 'left', armed: false}
      plate: {trigger: hall, when: pass, armed: false}
      where: {query: [1, 2]}
      both: {query: {a: 1, b: 2}}
      print: {spawn: Rat}
      two: [{log: a}, {log: b}]
      big: {branch: gold > 5}
      door: {gate: closed}
      first: {once: {}}
      flip: {toggle: {}}
      count: {counter: 3}
      clock: {timer: 1s}
      all: {join: [a, b]}
      sub: {graph: Other, with: {n: 1}}
      go: {input: go}
      gone: {output: gone}
    wires: [step -> print -> door.open]
sequences:
  Intro:
    length: 4s
    blend: {in: 0.5s, out: 1s}
    ambient: true
    loop: ping_pong
    freeze: true
    skippable: false
    roles: {lead: instigator, elder: {spawn: Rat, at: [0, 0], rotation: 9}}
    tracks:
      - {property: lead.position, keys: [{at: 2s, value: [90, 0], ease: bezier, handles: [0, 0, 1, 1]}], end: restore}
      - events: [{at: 1s, do: {log: boom}, cosmetic: true, hold: true}]
      - camera: [{at: 0s, look: lead, zoom: 1, shake: 2, ease: step}]
      - subtitles: [{at: 0s, for: 2s, who: Elder, text: Come in.}]
      - fade: [{at: 0s, value: 1, color: "#ffffff"}]
      - audio: [{at: 0s, for: 1s, clip: gong, volume: 0.8, fade_in: 1s, fade_out: 1s, loop: true}]
      - animation: [{at: 0s, for: 2s, role: lead, clip: walk, loop: true, every: 1s, markers: [{at: 0.5s, name: left}]}]
      - sequences: [{at: 2s, play: Bow, offset: 1s, speed: 2, with: {who: elder}}]
      - rumble: [{at: 1s, for: 1s, strength: 3}]
triggers:
  - {id: Door, kind: interact, interactable: door, sequence: Intro, required_tag: Key, consume: true, replay_safe: false,
     priority: 200, by: any, busy: interrupt, when: pass, cooldown: 5s}
scenarios:
  all steps:
    - [{tick: 2s}, {expect: pass}, {expect_log: [a, 1]}, {expect_diagnostic: loop-limit}, {interact: hero}, {press: Jump}]
    - {expect_line: {text: Well?, options: [Go, Stay]}}
    - [{answer: 2}, {skip: true}, {complete: open_gate}, {replay: false}, {pause: true}, {save_and_restore: true}]
