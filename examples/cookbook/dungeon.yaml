# A dungeon room: the doors lock, three waves come, two crates go on two plates, and the boss arrives.
# The game moves the hero and the enemies, and sends Hit and Died.
events:
  Hit:
    damage: int
  Died: {}

prefabs:
  Door:
    shape:
      box: [16, 64]
    body: static
    enabled: false
    tags: [Door]
  Crate:
    shape:
      box: [24, 24]
    body: dynamic
    tags: [Crate]
  Plate:
    volume:
      box: [16, 16]
      tag: Crate
  Skeleton:
    shape:
      circle: 8
    body: dynamic
    tags: [Enemy]
    variables:
      hp: 2
    scripts: [Mortal]
  BoneKing:
    prefab: Skeleton
    shape:
      circle: 20
    variables:
      hp: 10

entities:
  hero:
    external: true
    at: [-260, 0]
    shape:
      circle: 8
    body: dynamic
    tags: [Player]
  room:
    # It starts well inside the doors, so that they never close on the hero.
    volume:
      box: [320, 240]
      tag: Player
    scripts: [Room]
  west_door: {prefab: Door, at: [-200, 0]}
  east_door: {prefab: Door, at: [200, 0]}
  north_crate: {prefab: Crate, at: [-60, -80]}
  south_crate: {prefab: Crate, at: [-60, 80]}
  north_plate: {prefab: Plate, at: [0, -80]}
  south_plate: {prefab: Plate, at: [0, 80]}

trees:
  Room:
    do:
      while: not tagged('Room.Cleared')
      do:
        - wait_for: Volume.Enter
        - each:
            tagged: Door
          as: door
          do:
            enable: door
        - do:
            race:
              - run: Fight
              - wait_for:
                  event: Died
                  at: hero
          # However the fight ends, nobody stays locked in.
          finally:
            - each:
                tagged: Door
              as: door
              do:
                disable: door
            - each:
                tagged: Enemy
              as: enemy
              do:
                despawn: enemy

  Fight:
    do:
      - repeat: 3
        as: wave
        do:
          - wait: 1s
          - log: Wave ${wave + 1}
          - repeat: wave + 2
            as: n
            do:
              spawn:
                prefab: Skeleton
                at: vec(120, 40 * n - 60)
          - wait_until: count_tagged('Enemy') == 0
      - wait_until: count_tagged('Crate', north_plate) > 0 and count_tagged('Crate', south_plate) > 0
      - spawn:
          prefab: BoneKing
          at: [140, 0]
        as: king
      - play:
          script: BossIntro
          with:
            boss: king
      - wait_until: not alive(king)
      - tag: Room.Cleared

  Mortal:
    do:
      - while: self.hp > 0
        do:
          - wait_for: Hit
          - set:
              self.hp: self.hp - event.damage
      - despawn: self

sequences:
  BossIntro:
    length: 3s
    blend: 0.5s
    roles:
      boss: required
    tracks:
      - property: boss.position
        keys:
          - {at: 2s, value: [80, 0], ease: out_cubic}
      - camera:
          - {at: 0s, look: boss, zoom: 2}
      - subtitles:
          - {at: 1s, for: 2s, who: The Bone King, text: Who moved my crates?}

# Steps that the scenarios share.
x-enter: &enter
  sequence:
    - push:
        entity: hero
        velocity: [120, 0]
    - tick: 1s
    - push:
        entity: hero
        velocity: [0, 0]
x-slay: &slay
  each:
    tagged: Enemy
  as: enemy
  do:
    emit:
      event: Hit
      to: enemy
      data:
        damage: 5
x-waves: &waves
  repeat: 3
  as: wave
  do:
    - tick: 1.1s
    - expect: count_tagged('Enemy') == wave + 2
    - *slay

scenarios:
  the room is cleared:
    - expect: not enabled(west_door)
    - *enter
    - expect: enabled(west_door) and enabled(east_door)
    - *waves
    - expect_log: [Wave 1, Wave 2, Wave 3]
    - teleport: {entity: north_crate, to: north_plate}
    - teleport: {entity: south_crate, to: south_plate}
    - tick: 1s
    - expect: running('BossIntro') and input_locked()
    - skip: true
    - *slay
    - tick: 2
    - expect: enabled(east_door) and not input_locked()
    - *slay
    - tick: 2
    - expect: tagged('Room.Cleared') and not enabled(west_door) and not enabled(east_door)

  both crates must be on their plates at once:
    - *enter
    - *waves
    - teleport: {entity: north_crate, to: north_plate}
    - tick: 2
    - teleport: {entity: north_crate, to: south_plate}
    - tick: 2
    - expect: count_tagged('Enemy') == 0
    - teleport: {entity: south_crate, to: north_plate}
    - tick: 2
    - expect: running('BossIntro')

  a locked door holds:
    - *enter
    - push:
        entity: hero
        velocity: [-120, 0]
    - tick: 1s
    - expect: position(hero).x > -200

  dying opens the doors and the fight starts over:
    - *enter
    - tick: 1s
    - emit: {event: Died, to: hero}
    - teleport: {entity: hero, to: [-260, 0]}
    - tick: 2
    - expect: not enabled(west_door) and count_tagged('Enemy') == 0
    - *enter
    - tick: 1s
    - expect_log: [Wave 1, Wave 1]
