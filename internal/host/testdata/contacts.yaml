variables: {stays: 0}
entities:
  ball: {at: [0, 0], shape: {circle: 5}, body: dynamic}
  wall: {at: [50, 0], shape: {box: [10, 400]}, body: static, scripts: [Begins, Ends, Stays]}
  lift: {at: [0, 100], shape: {box: [10, 10]}, body: kinematic}
  door: {at: [-50, 100], shape: {box: [10, 10]}, body: kinematic, scripts: [Begins, Ends]}
  bowl:
    at: [0, 500]
    shape: {polygon: [[-50, -50], [-30, -50], [-30, 30], [30, 30], [30, -50], [50, -50], [50, 50], [-50, 50]]}
    body: static
    scripts: [Begins, Ends]
trees:
  Begins: {do: {while: true, do: [{wait_for: Collision.Begin}, {log: "${name(event.other)} hit ${name(self)} ${event.normal} ${event.impulse > 0}"}]}}
  Ends: {do: {while: true, do: [{wait_for: Collision.End}, {log: "${name(event.other)} left ${name(self)}"}]}}
  Stays: {do: {while: true, do: [{wait_for: Collision.Stay}, {set: {stays: stays + 1}}]}}
scenarios:
  a contact begins, stays and ends:
    - push: {entity: ball, velocity: [123, 0]}
    - tick: 20
    - expect_log: ["ball hit wall [-1, 0] true"]
    - tick: 3
    - expect: stays == 3
    - teleport: {entity: ball, to: [0, 0]}
    - tick: 1
    - expect_log: [ball left wall]
  a kinematic body touches a static one:
    - push: {entity: lift, velocity: [120, 0]}
    - tick: 60
    - expect_log: ["lift hit wall [-1, 0] false", lift left wall]
    - expect: stays > 5
  two kinematic bodies touch once:
    - push: {entity: lift, velocity: [-120, 0]}
    - tick: 60
    - expect_log: ["lift hit door [1, 0] false", lift left door]
  a disabled body lets others through:
    - disable: wall
    - push: {entity: ball, velocity: [120, 0]}
    - push: {entity: lift, velocity: [120, 0]}
    - tick: 60
    - expect_log: []
    - expect: position(ball).x > 100
    - enable: wall
    - push: {entity: ball, velocity: [-120, 0]}
    - tick: 60
    - expect_log: ["ball hit wall [1, 0] true"]
  disabling and removing end a contact:
    - teleport: {entity: lift, to: [41, 100]}
    - tick: 1
    - disable: lift
    - tick: 1
    - enable: lift
    - tick: 1
    - despawn: lift
    - tick: 2
    - expect_log: ["lift hit wall [-1, 0] false", lift left wall, "lift hit wall [-1, 0] false", lift left wall]
  a static body that is teleported blocks where it is:
    - teleport: {entity: wall, to: [-50, -150]}
    - push: {entity: ball, velocity: [-120, 0]}
    - tick: 60
    - expect_log: ["ball hit wall [1, 0] true"]
  a concave body has a hollow, and its pieces are one contact:
    - teleport: {entity: ball, to: [-20, 480]}
    - push: {entity: ball, velocity: [0, 120]}
    - tick: 30
    - expect: position(ball).y > 520
    - push: {entity: ball, velocity: [-60, 0]}
    - tick: 30
    - expect_log: ["ball hit bowl [0, -1] true"]
