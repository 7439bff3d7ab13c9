entities:
  ball: {at: [0, 0], shape: {circle: 5}, body: dynamic}
  lift: {at: [0, 100], shape: {box: [10, 10]}, body: kinematic}
  bird: {at: [0, 200]}
  rock: {at: [0, 300], shape: {circle: 5}, body: static}
  idea: {}
  wall: {at: [200, 0], shape: {box: [4, 60]}, body: static}
trees:
  Go:
    inputs: {to: vec}
    do: [{walk: {entity: self, to: to, speed: 90}}, {log: "${name(self)}"}]
scenarios:
  all kinds of entity take the same time, and stop on the point:
    - launch: {script: Go, on: ball, with: {to: [100, 0]}}
    - launch: {script: Go, on: lift, with: {to: [100, 100]}}
    - launch: {script: Go, on: bird, with: {to: [100, 200]}}
    - launch: {script: Go, on: rock, with: {to: [100, 300]}}
    - launch: {script: Go, on: idea, with: {to: [0, -100]}}
    - tick: 66
    - expect_log: []
    - tick: 1
    - expect_log: [ball, lift, bird, rock, idea]
    - tick: 10
    - expect: position(ball) == vec(100, 0) and position(lift) == vec(100, 100) and position(bird) == vec(100, 200)
    - expect: position(rock) == vec(100, 300) and position(idea) == vec(0, -100)
  a cancelled walk stops:
    - launch: {script: Go, on: lift, with: {to: [100, 100]}}
    - tick: 10
    - stop: {script: Go, on: lift}
    - tick: 10
    - expect: abs(position(lift).x - 15) < 0.001
  a pause costs a walk no time:
    - launch: {script: Go, on: lift, with: {to: [30, 100]}}
    - tick: 10
    - pause: true
    - tick: 10
    - pause: false
    - tick: 10
    - expect_log: [lift]
  a dynamic body does not walk through a wall:
    - teleport: {entity: ball, to: [185, 0]}
    - launch: {script: Go, on: ball, with: {to: [220, 0]}}
    - tick: 1s
    - expect_log: []
    - expect: position(ball).x < 195
    - disable: wall
    - tick: 20
    - expect_log: [ball]
  it slides round one:
    - teleport: {entity: ball, to: [185, 20]}
    - launch: {script: Go, on: ball, with: {to: [220, 45]}}
    - tick: 1s
    - expect_log: [ball]
  a walk to something solid ends against it:
    - teleport: {entity: ball, to: [0, 75]}
    - launch: {script: Go, on: ball, with: {to: [0, 100]}}
    - tick: 20
    - expect_log: [ball]
    - expect: position(ball).y > 89 and position(ball).y < 92
