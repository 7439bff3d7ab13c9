variables:
  gold: 0
  carrying: nothing

prefabs:
  Door:
    shape: {box: [8, 32]}
    body: static
    interactable: {range: 20}
  Coin:
    volume: {circle: 6}
    tags: [Coin]
    scripts: [Collect]
  Chest:
    interactable: {prompt: Open}
    variables: {open: false, holds: nothing, friend: {type: entity}}
    scripts: [Open]

entities:
  hero: {external: true, at: [0, 100], shape: {circle: 4}, body: dynamic, tags: [Player]}

levels:
  town:
    file: maps/town.tmx
    classes: {Zone: Volume}
    start: [Knock]
  cave:
    file: maps/depths.ldtk
    level: Cave
    offset: [1000, 0]
    classes: {Switch: Interactable}
    start: [Knock]
  mine:
    file: maps/depths.ldtk
    level: Mine
    offset: [2000, 0]
  dream:
    file: maps/town.tmx
    offset: [0, 1000]
    classes: {Zone: Volume}
    remember: false

start: [town, Quest]

trees:
  Quest:
    do:
      - wait_for: {event: Interact, at: smith}
      - log: fetch my hammer
      - wait_for: {event: Interact, at: smith, when: carrying == 'Hammer'}
      - set: {gold: gold + 100}
  Knock:
    do:
      while: true
      do:
        - wait_for: {event: Interact, at: door}
        - log: knock at ${position(door).x}
  Lever:
    do:
      - wait_for: Interact
      - disable: self.opens
  Portal:
    do:
      - wait_for: Volume.Enter
      - teleport: {entity: event.other, to: position(self.to)}
  Collect:
    do:
      - wait_for: Volume.Enter
      - set: {gold: gold + 1}
      - despawn: self
  Open:
    do:
      if: not self.open
      then:
        - wait_for: Interact
        - set: {self.open: true, carrying: '${self.holds}'}
        - log: found ${self.holds}
