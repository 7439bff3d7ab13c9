entities:
  hero: {at: [0, 0], shape: {circle: 4}, body: dynamic, tags: [Player], scripts: [In, Out]}
  ghost: {at: [0, -500], shape: {box: [8, 8]}, scripts: [In, Out]}
  pillar: {at: [500, 500], shape: {circle: 4}, body: static, scripts: [In, Out]}
  around_pillar: {at: [500, 500], volume: {circle: 20}}
  cup:
    at: [0, 300]
    volume: {polygon: [[-50, -50], [-30, -50], [-30, 30], [30, 30], [30, -50], [50, -50], [50, 50], [-50, 50]]}
  beam: {at: [-300, 0], rotation: 90, volume: {box: [200, 2]}}
  wire: {at: [100, -500], volume: {segment: [[0, -50], [0, 50]]}}
  lounge: {at: [300, 0], volume: {circle: 30, tag: Guest}}
  left: {at: [600, 0], volume: {box: [40, 40]}}
  right: {at: [640, 0], volume: {box: [40, 40]}}
  guard: {at: [0, 900], shape: {circle: 4}, body: kinematic, volume: {circle: 30}, scripts: [In, Out]}
trees:
  In: {do: {while: true, do: [{wait_for: Actor.Enter}, {log: "${name(self)} in ${name(event.other)} ${event.teleported}"}]}}
  Out: {do: {while: true, do: [{wait_for: Actor.Exit}, {log: "${name(self)} out ${name(event.other)} ${event.teleported}"}]}}
scenarios:
  neither a static body nor a volume's own entity enters it:
    - tick: 3
    - expect_log: []
  the hollow of a concave volume is outside:
    - teleport: {entity: hero, to: [0, 290]}
    - tick: 2
    - expect_log: []
    - push: {entity: hero, velocity: [0, 60]}
    - tick: 50
    - expect_log: [hero in cup false]
  going round a concave volume's corner stays inside:
    - teleport: {entity: hero, to: [-40, 280]}
    - push: {entity: hero, velocity: [0, 60]}
    - tick: 60
    - push: {entity: hero, velocity: [60, 0]}
    - tick: 80
    - expect_log: [hero in cup true]
  a volume is turned:
    - teleport: {entity: hero, to: [-250, 0]}
    - tick: 1
    - teleport: {entity: hero, to: [-300, 90]}
    - tick: 1
    - expect_log: [hero in beam true]
    - expect: rotation(beam) == 90
  a moving volume sweeps over who stands still:
    - tick: 1
    - push: {entity: beam, velocity: [30000, 0]}
    - tick: 1
    - expect_log: [hero in beam false, hero out beam false]
  a volume on a body moves with it:
    - tick: 1
    - push: {entity: guard, velocity: [0, -600]}
    - tick: 90
    - expect: inside(hero, guard)
    - tick: 10
    - expect_log: [guard in cup false, guard out cup false, hero in guard false, hero out guard false]
  a move after a teleport is swept from where that ended:
    - tick: 1
    - teleport: {entity: hero, to: [-400, 0]}
    - push: {entity: hero, velocity: [12000, 0]}
    - tick: 1
    - expect_log: [hero in beam false, hero out beam false]
  what has no body is swept too:
    - tick: 1
    - push: {entity: ghost, velocity: [12000, 0]}
    - tick: 2
    - expect_log: [ghost in wire false, ghost out wire false]
    - expect: position(ghost) == vec(400, -500)
  a tag that comes or goes counts at once:
    - teleport: {entity: hero, to: [300, 0]}
    - tick: 2
    - tag: {entity: hero, tag: Guest.Honoured}
    - tick: 1
    - expect_log: [hero in lounge false]
    - untag: {entity: hero, tag: Guest.Honoured}
    - tick: 1
    - expect_log: [hero out lounge false]
  disabling either party is an exit:
    - teleport: {entity: hero, to: [590, 0]}
    - tick: 1
    - disable: left
    - tick: 1
    - enable: left
    - tick: 1
    - disable: hero
    - tick: 1
    - expect_log: [hero in left true, hero out left false, hero in left false, hero out left false]
  exits come before entries:
    - teleport: {entity: hero, to: [650, 0]}
    - tick: 1
    - teleport: {entity: hero, to: [590, 0]}
    - tick: 1
    - expect_log: [hero in right true, hero out right true, hero in left true]
  removing a volume is an exit:
    - teleport: {entity: hero, to: [590, 0]}
    - tick: 1
    - despawn: left
    - tick: 2
    - expect_log: [hero in left true, hero out left false]
