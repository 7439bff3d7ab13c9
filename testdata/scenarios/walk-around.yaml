# A walk that finds its way. The wall between x = 90 and 110 has a door at the top, near the way, and one at the bottom.
prefabs:
  Wall: {body: static}
  Door: {body: static, shape: {box: [20, 20]}}
entities:
  room:
    prefab: Wall
    shape: {segment: [[0, 0], [200, 0], [200, 100], [0, 100], [0, 0]]}
  wall: {prefab: Wall, at: [100, 50], shape: {box: [20, 60]}}
  top: {prefab: Door, at: [100, 10], enabled: false}
  bottom: {prefab: Door, at: [100, 90], enabled: false}
  chest: {prefab: Wall, at: [180, 70], shape: {circle: 10}}
  ghost: {at: [20, 30], shape: {circle: 8}}
  guard: {at: [20, 50], shape: {circle: 8}, body: dynamic}
  cart: {at: [20, 80], shape: {box: [20, 20]}, body: dynamic}
  giant: {at: [50, 80], shape: {circle: 10.01}}
  moth: {at: [140, 30]}
  rat: {at: [140, 50], shape: {circle: 4}, body: kinematic}
variables:
  outcome: walking
sequences:
  March:
    length: 1s
    tracks:
      - events:
          - at: 0s
            hold: true
            do: {walk: {entity: guard, to: moth, speed: 60, around: true}}
trees:
  Stroll:
    do: {walk: {entity: guard, to: [170, 20], speed: 120, around: true}}
  Go:
    inputs: {who: entity, to: entity}
    do:
      - selector:
          - do:
              - walk: {entity: who, to: to, speed: 120, around: true}
              - set: {outcome: arrived}
          - set: {outcome: failed}

scenarios:
  it takes the shortest way:
    - launch: {script: Go, with: {who: ghost, to: moth}}
    - tick: 62
    - expect: outcome == 'walking'
    - tick: 4
    - expect: outcome == 'arrived' and position(ghost) == vec(140, 30)

  a point can be the goal:
    - launch: Stroll
    - tick: 100
    - expect: distance(guard, vec(170, 20)) < 0.001

  a body that only just fits gets through:
    - launch: {script: Go, with: {who: cart, to: moth}}
    - tick: 110
    - expect: outcome == 'arrived' and distance(cart, moth) < 0.001

  one that only just does not fit fails at once:
    - launch: {script: Go, with: {who: giant, to: moth}}
    - tick: 1
    - expect: outcome == 'failed' and position(giant) == vec(50, 80)

  a door that closes sends it the other way:
    - launch: {script: Go, with: {who: ghost, to: moth}}
    - tick: 20
    - enable: top
    - tick: 46
    - expect: position(ghost).y > 80
    - tick: 50
    - expect: outcome == 'arrived'

  a door that opens gives it a shorter way:
    - enable: top
    - launch: {script: Go, with: {who: ghost, to: moth}}
    - tick: 5
    - despawn: top
    - tick: 70
    - expect: outcome == 'arrived'

  it stops and fails when the last way closes:
    - launch: {script: Go, with: {who: guard, to: moth}}
    - tick: 10
    - enable: top
    - spawn: {prefab: Door, at: [100, 90]}
    - tick: 30
    - expect: outcome == 'failed' and position(guard).x < 45

  a wall that is moved is walked round where it stands:
    - launch: {script: Go, with: {who: ghost, to: moth}}
    - tick: 2
    - teleport: {entity: wall, to: [100, 70]}
    - tick: 59
    - expect: outcome == 'arrived'

  it goes up to a goal that is solid:
    - launch: {script: Go, with: {who: guard, to: chest}}
    - tick: 100
    - expect: outcome == 'arrived' and abs(distance(guard, chest) - 18) < 0.5

  it catches a goal that moves:
    - push: {entity: moth, velocity: [20, 20]}
    - launch: {script: Go, with: {who: guard, to: moth}}
    - teleport: {entity: chest, to: [500, 0]}
    - teleport: {entity: rat, to: [500, 0]}
    - tick: 100
    - expect: outcome == 'arrived' and position(guard).x > 160

  it catches a body that moves:
    - push: {entity: rat, velocity: [10, -10]}
    - launch: {script: Go, with: {who: ghost, to: rat}}
    - tick: 80
    - expect: outcome == 'arrived' and distance(ghost, rat) < 18

  it fails if the goal is removed:
    - launch: {script: Go, with: {who: ghost, to: moth}}
    - tick: 5
    - despawn: moth
    - tick: 2
    - expect: outcome == 'failed'

  a static body does not stand in its own way:
    - disable: cart
    - teleport: {entity: chest, to: [20, 15]}
    - launch: {script: Go, with: {who: chest, to: moth}}
    - tick: 70
    - expect: outcome == 'arrived'

  a skipped cutscene takes the walker all the way:
    - launch: March
    - tick: 5
    - skip: true
    - tick: 2
    - expect: distance(guard, moth) < 0.001
