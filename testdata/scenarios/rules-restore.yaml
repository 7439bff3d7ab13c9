# What is under way between two ticks survives a restore.
events: {Go: {}}
actions: {gate: {waits: true}}
prefabs: {Rat: {shape: {circle: 4}, body: dynamic, scripts: [Hi]}}
entities:
  hero: {external: true, at: [0, 0], shape: {circle: 4}, body: dynamic, tags: [Player]}
  lever: {at: [0, 10], interactable: {range: 32}, scripts: [Use]}
  wire: {at: [100, 0], volume: {box: [2, 100]}, scripts: [In]}
  wall: {at: [0, -14], shape: {box: [100, 20]}, body: static, scripts: [Stay]}
variables: {n: 0, r: 0.0}
trees:
  Hi: {do: {log: hi}}
  Use: {do: [{wait_for: Interact}, {log: used}]}
  In: {do: [{wait_for: Volume.Enter}, {log: "in ${event.teleported}"}]}
  Stay: {do: {while: true, do: [{wait_for: Collision.Stay}, {set: {n: n + 1}}]}}
  Gate: {do: [{gate: {}}, {log: opened}]}
scenarios:
  an entity that has yet to start:
    - save_and_restore: true
    - spawn: {prefab: Rat, at: [50, 50]}
    - save_and_restore: true
    - tick: 1
    - expect_log: [hi]
  an interaction:
    - tick: 1
    - interact: hero
    - save_and_restore: true
    - tick: 1
    - expect_log: [used]
  a teleport crosses nothing:
    - tick: 1
    - teleport: {entity: hero, to: [120, 20]}
    - save_and_restore: true
    - tick: 1
    - expect_log: []
  a teleport is known as one:
    - tick: 1
    - teleport: {entity: hero, to: [100, 20]}
    - save_and_restore: true
    - tick: 1
    - expect_log: [in true]
  a push is swept:
    - teleport: {entity: hero, to: [0, 20]}
    - tick: 1
    - push: {entity: hero, velocity: [12000, 0]}
    - save_and_restore: true
    - tick: 1
    - expect_log: [in false]
  a removal:
    - tick: 1
    - despawn: hero
    - save_and_restore: true
    - expect: not alive(hero)
    - tick: 1
    - save_and_restore: true
    - expect: not alive(hero)
    - tick: 1
  a cancelled call:
    - launch: Gate
    - stop: Gate
    - launch: Gate
    - save_and_restore: true
    - complete: gate
    - tick: 1
    - expect_log: []
    - complete: gate
    - tick: 1
    - expect_log: [opened]
  what is disabled:
    - disable: lever
    - disable: wall
    - save_and_restore: true
    - interact: hero
    - tick: 9
    - expect_log: []
    - expect: n == 0
