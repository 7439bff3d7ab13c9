start: [Level, Wiring]
prefabs:
  Zone: {volume: {circle: 9}}
  Base: {scripts: Shared}
entities:
  hall: {prefab: Zone, scripts: [Shared, Fine]}
  statue: {shape: {circle: 1}, scripts: [Plate, Shared]}
  hero: {external: true, tags: Player}
trees:
  Level:
    - wait_for: {event: Volume.Enter, at: statue} # warn no-volume: statue has no volume
    - wait_for: {event: Volume.Exit, at: hall}
    - wait_for: {event: Volume.Enter, at: hero}
    - wait_for: {event: Actor.Enter, at: statue}
  Plate:
    - wait_for: Volume.Enter # warn no-volume: use Actor.Enter
    - wait_for: Actor.Enter
    - run: Below
  Below: [{wait_for: {event: Volume.Exit, at: self}}] # warn no-volume
  Shared: [{wait_for: Volume.Enter}]
  Fine: [{wait_for: Volume.Enter}]
graphs:
  Wiring:
    nodes:
      step_on: {trigger: statue} # warn no-volume
      walk_in: {trigger: hall}
sequences:
  Intro: {length: 1s}
triggers:
  - {id: A, kind: area_enter, volume: statue, sequence: Intro} # warn no-volume
