# wait_for and a graph's on hear an event at every entity that has a tag.
variables: {kills: 0, counted: 0, prey: Enemy.Rat, signal: Died}
events: {Died: {}, Stop: {}, Start: {}}
prefabs:
  Rat: {tags: [Enemy.Rat]}
entities:
  rat: {prefab: Rat}
  bat: {tags: [Enemy.Bat, Enemy.Flying], scripts: [Squeak]}
  cat: {tags: [Pet]}
trees:
  Squeak:
    do: {while: true, do: [{wait_for: Died}, {log: squeak}]}
  Hunt:
    do:
      while: true
      do:
        - wait_for: {event: Died, tagged: Enemy}
        - set: {kills: kills + 1}
        - log: ${event.target}
  Bounty:
    do:
      - wait_for: {event: "${signal}", tagged: "${prey}"}
      - log: paid for ${event.target}
  Mourn:
    do:
      - wait_for: {event: Entity.Unspawned, tagged: Pet}
      - log: gone
graphs:
  Count:
    nodes:
      died: {on: Died, tagged: "${prey}"}
      own: {on: Died, at: cat}
      stop: {on: Stop}
      start: {on: Start}
      add: {set: {counted: counted + 1}}
      tell: {log: the cat}
    wires: [died -> add, own -> tell, stop -> died.disable, start -> died.enable]
scenarios:
  each death of a tagged entity is heard once, also in one tick:
    - launch: Hunt
    - emit: {event: Died, to: rat}
    - emit: {event: Died, to: cat}
    - emit: {event: Died, to: bat}
    - tick: 2
    - expect: kills == 2
    - expect_log: [rat, bat, squeak]
  a broadcast is at no entity:
    - launch: Hunt
    - emit: Died
    - tick: 2
    - expect: kills == 0
  an entity that comes later, or is tagged later, is heard:
    - launch: Hunt
    - tick: 2
    - spawn: Rat
      as: young
    - tag: {tag: Enemy, entity: cat}
    - untag: {tag: Enemy.Rat, entity: rat}
    - tick: 2
    - emit: {event: Died, to: young}
    - emit: {event: Died, to: cat}
    - emit: {event: Died, to: rat}
    - tick: 2
    - expect: kills == 2
  the event and the tag are worked out when the wait begins:
    - launch: Bounty
    - set: {prey: Pet}
    - tick: 2
    - emit: {event: Died, to: cat}
    - emit: {event: Died, to: rat}
    - tick: 2
    - expect_log: [paid for rat]
  an entity still has its tags as it goes:
    - launch: Mourn
    - despawn: cat
    - tick: 2
    - expect_log: [gone]
  a graph works its tag out when it starts, and when the emitter is enabled:
    - launch: Count
    - emit: {event: Died, to: rat}
    - emit: {event: Died, to: cat}
    - emit: Stop
    - emit: {event: Died, to: rat}
    - tick: 2
    - expect: counted == 1
    - expect_log: [the cat]
    - set: {prey: Pet}
    - emit: Start
    - tick: 1
    - emit: {event: Died, to: rat}
    - emit: {event: Died, to: cat}
    - tick: 2
    - expect: counted == 2
