# A platformer's coins, checkpoints, pit and moving platforms. The game runs and jumps the hero.
variables:
  coins: 0
  respawn_at: [0, -8]

prefabs:
  Coin:
    volume:
      circle: 6
      tag: Player
    scripts: [Collect]
  Checkpoint:
    volume:
      box: [8, 96]
      tag: Player
    variables:
      lit: false
    scripts: [Remember]
  Ground:
    shape:
      box: [200, 16]
    body:
      kind: static
      friction: 1
  Platform:
    shape:
      box: [64, 16]
    body:
      kind: kinematic
      friction: 1
    scripts: [Shuttle]

entities:
  hero:
    external: true
    at: [0, -8]
    shape:
      box: [12, 16]
    tags: [Player]
  near_bank: {prefab: Ground, at: [50, 8]}
  far_bank: {prefab: Ground, at: [450, 8]}
  coin_1: {prefab: Coin, at: [40, -8]}
  coin_2: {prefab: Coin, at: [60, -8]}
  coin_3: {prefab: Coin, at: [250, -8]}
  flag_1: {prefab: Checkpoint, at: [120, -48]}
  flag_2: {prefab: Checkpoint, at: [400, -48]}
  ferry:
    prefab: Platform
    at: [190, 8]
    variables:
      travel: [120, 0]
  lift:
    prefab: Platform
    at: [590, 8]
    variables:
      travel: [0, -100]
  pit:
    at: [300, 200]
    volume:
      box: [2000, 20]
      tag: Player
    scripts: [Respawn]

trees:
  Collect:
    do:
      - wait_for: Volume.Enter
      - set:
          coins: coins + 1
      - despawn: self

  Remember:
    do:
      - wait_for: Volume.Enter
      - set:
          respawn_at: position(self)
          self.lit: true

  Respawn:
    do:
      while: true
      do:
        - wait_for: Volume.Enter
        - teleport:
            entity: event.other
            to: respawn_at

sequences:
  Shuttle:
    ambient: true
    loop: ping_pong
    inputs:
      travel: vec
    tracks:
      - property: self.position
        keys:
          - at: 2s
            value: position(self) + travel
            ease: in_out_sine

scenarios:
  a coin counts once:
    - repeat: 2
      do:
        - teleport: {entity: hero, to: [40, -8]}
        - tick: 2
        - teleport: {entity: hero, to: [0, -8]}
        - tick: 2
    - expect: coins == 1 and not alive(coin_1) and alive(coin_2)

  a fall leads back to the newest checkpoint:
    - teleport: {entity: hero, to: flag_1}
    - tick: 1
    - teleport: {entity: hero, to: flag_2}
    - tick: 1
    - teleport: {entity: hero, to: flag_1}
    - tick: 1
    - teleport: {entity: hero, to: pit}
    - tick: 1
    - expect: position(hero) == position(flag_2) and flag_1.lit and flag_2.lit

  each platform goes its own way and comes back:
    - tick: 2s
    - expect: distance(ferry, vec(310, 8)) < 1 and distance(lift, vec(590, -92)) < 1
    - tick: 2s
    - expect: distance(ferry, vec(190, 8)) < 1 and distance(lift, vec(590, 8)) < 1
