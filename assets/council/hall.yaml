# What stands in the hall. hall.tmx says where: each object's class is one of these prefabs.
levels:
  hall:
    file: hall.tmx

entities:
  hero:
    external: true
    prefab: Prop
    at: [150, 590]
    shape: {circle: 6}
    body: dynamic
    tags: [Player]
    variables: {sprite: wren, glow: 0.7}
    scripts: [Footprints, Lantern]

prefabs:
  # The game draws every entity tagged Drawn from these variables.
  Prop:
    tags: [Drawn]
    variables:
      sprite: ""
      pose: ""      # none: it stands idle, or walks the way it moves
      glow: 0.0     # how far it lights the room
      alpha: 1.0
      stretch: 1.0  # its width; below 0 it is mirrored

  Furniture:
    prefab: Prop
    shape: {box: [20, 10]}
    body: static

  Thing:
    prefab: Furniture
    interactable: {range: 28}

  Person:
    prefab: Prop
    interactable: {range: 32, prompt: Talk}

  Guard:
    prefab: Person
    shape: {circle: 7}
    body: kinematic
    variables: {sprite: bram}
    scripts: [Sergeant]

  Barrel:
    prefab: Prop
    shape: {circle: 10}
    body: {kind: dynamic, mass: 2}
    variables: {sprite: barrel}

  Candles:
    prefab: Prop
    variables: {sprite: candles, glow: 0.7}

  Lamp:
    prefab: Prop
    interactable: {range: 26, prompt: Light}
    variables: {sprite: lamp, oil: true}
    scripts: [LampFlame]

  Door:
    prefab: Prop
    shape: {box: [40, 6]}
    body: static
    interactable: {range: 30, prompt: Open}
    variables: {sprite: door}
    scripts: [Refusal]

  Ship:
    prefab: Prop
    variables: {sprite: ship}

  Footprint:
    prefab: Prop
    tags: [Footprint]
    variables: {sprite: footprint}
    scripts: [DryUp]
