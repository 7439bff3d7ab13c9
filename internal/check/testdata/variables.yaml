variables:
  has_key: false
  gold: 0
  bag: {type: list of text, value: []}
  target: {type: entity}
  hp: 9
  max_hp: 9
  greeting: Hello
  glow: 0.0
  lost: 1
  by_game: false
  muted: false
  expected: 1
start: [Main, Intro]
entities:
  door: {variables: {locked: true, open: false, angle: 0.0, sleepy: true, done: false}, scripts: Door}
  guard: {variables: {on_duty: true}, scripts: Guard}
  idler: {variables: {on_duty: false}, scripts: Guard}
machines:
  Guard: {states: {Start: {when: {if: self.on_duty, to: Patrol}}, Patrol: {}}}
trees:
  Main:
    variables: {tries: 0, made: {type: entity}}
    do:
      - wait_until: has_key and hp > 0 # warn never-set: "has_key"
      - wait_until: not has_key
      - {log: a, when: 10 <= gold} # warn never-set: set it in a scenario
      - wait_until: "'key' in bag" # warn never-set
      - wait_until: has(target) # warn never-set
      - wait_until: door.locked == false # warn never-set: entity variable "locked"
      - {while: tries < 3, do: {wait: 1s}} # warn never-set: make it an input
      - {wait_until: muted} # warn never-set
      - {set: {muted: true}, enabled: false}
      # A constant that is compared with what changes, or only shown, is no mistake.
      - wait_until: hp < max_hp
      - log: ${greeting}
      - set: {hp: hp - 1, door.open: true}
      - unset: lost
      - {spawn: Rat, as: made}
      - wait_until: door.open and door.angle > 1 and glow > 1 and has(lost) and by_game and has(made)
      - {repeat: 2, as: round, do: {log: a, when: round > 0}}
      - run: {script: Pay, with: {price: 1}}
  Pay:
    inputs: {price: int}
    do: {log: a, when: price > 0}
  Door:
    - {log: a, when: self.sleepy}
    - wait_until: self.done # warn never-set
prefabs: {Rat: {}}
sequences:
  Intro:
    tracks:
      - {property: glow, keys: [{at: 1s, value: 2}]}
      - {property: door.angle, keys: [{at: 1s, value: 2}]}
scenarios:
  as the game does:
    - set: {by_game: true}
    - expect: expected == 1
