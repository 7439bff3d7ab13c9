# Where spawning, removal and disabling meet sensing and events.
variables: {n: 0}
events: {Go: {}, Hi: {}}
prefabs:
  Rat: {shape: {circle: 4}, tags: [Enemy.Rat], variables: {hp: 2}, scripts: [Life]}
  Bomb: {scripts: [Fuse]}
  Mouse: {scripts: [Ear], variables: {hp: 1}}
entities:
  hero: {at: [0, 0], shape: {circle: 4}, body: dynamic, tags: [Player], variables: {hp: 3}}
  hall: {at: [300, 0], volume: {box: [40, 40]}, scripts: [Hall]}
  wall: {at: [0, -30], shape: {box: [100, 20]}, body: static, scripts: [Wall]}
graphs:
  Life:
    nodes:
      born: {on: Entity.Spawned}
      a: {log: "born ${name(self)} ${self.hp}"}
      gone: {on: Entity.Unspawned}
      b: {log: "gone ${gone.cause} ${alive(self)} ${self.hp} ${position(self).x} ${tagged(self, 'Enemy')}"}
      left: {on: Actor.Exit}
      c: {log: "left ${name(left.other)}"}
    wires: [born -> a, gone -> b, left -> c]
  Hall:
    nodes:
      t: {trigger: self}
      a: {log: "in ${name(t.other)}"}
      b: {log: "out ${name(t.other)}"}
    wires: [t.enter -> a, t.exit -> b]
  Wall:
    nodes:
      b: {on: Collision.Begin}
      e: {on: Collision.End}
      lb: {log: "begin ${name(b.other)}"}
      le: {log: "end ${name(e.other)}"}
    wires: [b -> lb, e -> le]
trees:
  Fuse: {do: {do: [{despawn: self}, {log: "still ${alive(self)}"}, {wait: 1s}, {log: never}], finally: {log: cancelled}}}
  Ear: {do: [{wait_for: Hi}, {log: heard}]}
  Maker: {do: [{spawn: {prefab: Mouse}, as: m}, {emit: {event: Hi, to: m}}, {set: {m.hp: 7}}, {log: "hp ${m.hp} ${alive(m)}"}]}
  Far: {do: {while: true, do: [{wait_for: {event: Hi, at: "entity('rat')"}}, {log: far}]}}
  Dead: {do: [{spawn: {prefab: Mouse}, as: m}, {wait: 0.1s}, {despawn: m}, {wait: 1s}, {log: "${m.hp}"}]}
scenarios:
  exits come before Entity.Unspawned, and the entity answers meanwhile:
    - spawn: {prefab: Rat, at: [300, 0], name: rat, with: {hp: 5}}
    - tick: 1
    - expect_log: [born rat 5, in rat]
    - despawn: entity('rat')
    - expect: not alive(entity('rat')) and entity('rat').hp == 5
    - tick: 1
    - expect_log: [out rat, left hall, gone removed false 5 300 true]
    - expect: not alive(entity('rat'))
  a script that removes its entity goes on until the next tick:
    - spawn: {prefab: Bomb}
    - tick: 1
    - expect_log: [still false]
    - tick: 1
    - expect_log: [cancelled]
  an event waits for the scripts of a new entity:
    - launch: Maker
    - expect_log: [hp 7 true]
    - tick: 1
    - expect_log: [heard]
  reading a removed entity is an error:
    - launch: Dead
    - tick: 2s
    - expect_diagnostic: bad-value
  removing a volume is an exit:
    - teleport: {entity: hero, to: [300, 0]}
    - tick: 1
    - despawn: hall
    - tick: 1
    - expect_log: [in hero, out hero]
  disabling either party is an exit:
    - teleport: {entity: hero, to: [300, 0]}
    - tick: 1
    - disable: hall
    - tick: 1
    - expect_log: [in hero, out hero]
    - expect: not inside(hero, hall) and not enabled(hall)
    - enable: hall
    - tick: 1
    - expect_log: [in hero]
    - disable: hero
    - tick: 1
    - expect_log: [out hero]
    - enable: hero
    - tick: 1
    - expect_log: [in hero]
  removal ends a contact:
    - push: {entity: hero, velocity: [0, -60]}
    - tick: 20
    - expect_log: [begin hero]
    - despawn: hero
    - tick: 1
    - expect_log: [end hero]
  disabling ends a contact and opens the way:
    - push: {entity: hero, velocity: [0, -60]}
    - tick: 20
    - expect_log: [begin hero]
    - disable: wall
    - tick: 1
    - expect_log: [end hero]
    - push: {entity: hero, velocity: [0, -60]}
    - tick: 60
    - expect: position(hero).y < -60
    - expect_log: []
  a name follows its bearer:
    - spawn: {prefab: Mouse, name: rat}
    - tick: 1
    - launch: Far
    - despawn: entity('rat')
    - tick: 1
    - spawn: {prefab: Mouse, name: rat}
    - emit: {event: Hi, to: "entity('rat')"}
    - tick: 1
    - expect_log: [far, heard]
  a name passes on within a tick:
    - spawn: {prefab: Mouse, name: rat}
    - tick: 1
    - despawn: entity('rat')
    - spawn: {prefab: Mouse, name: rat, with: {hp: 9}}
    - tick: 1
    - expect: entity('rat').hp == 9 and alive(entity('rat'))
