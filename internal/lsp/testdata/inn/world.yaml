enums:
  Mood: [calm, angry]

variables:
  # Coins in the *purse*.
  gold: 5
  mood: {type: Mood, value: calm}
  bag: {type: list of Mood, value: []}
  spot: [1, 2]
  paid: false # whether the room is paid for

events:
  Knock: {strength: int, manner: Mood}

actions:
  # Opens the gate.
  open_gate:
    fields: {speed: float, manner: Mood, by: entity}
    waits: true

functions:
  price: {params: [Mood], returns: int}

properties:
  glow: float

tracks:
  rumble: {strength: float, manner: Mood}

prefabs:
  Guard:
    variables: {hp: 3, temper: {type: Mood, value: calm}}
    tags: [Enemy]

entities:
  door:
    variables: {locked: true}
    scripts: [Door]

levels:
  yard: yard.tmx

start: [yard, Pay]

trees:
  Pay:
    - log: "🎭 ${gold} coins"
    - set: {gold: gold - 1, paid: true}
    - emit: {event: Knock, to: door, data: {strength: 1}}
    - run: {script: Reward, with: {rank: gold}}
    - play: Intro
    - run: Greeting
    - log: ${gold + 1}
      enabled: false
  Reward:
    inputs: {rank: int}
    do:
      - teleport: {entity: sentry, to: spot}

machines:
  Door:
    start: Shut
    states:
      Shut:
        on: {Knock: Open}
      Open: {}

sequences:
  Intro:
    length: 1s
