start: [Quest, Mood, Wiring, Both, cave, Relay]
events: {Scored: {}, Healed: {}}
entities:
  door: {scripts: [Both, Sender], volume: {circle: 1}, tags: Door}
levels:
  cave: {start: [Cave]}
trees:
  Quest:
    do:
      - wait_for: Volume.Enter # warn never-heard: Quest runs on a level
      - wait_for: {event: Volume.Enter, at: door}
      - wait_for: Input.Pressed
      - emit: Actor.Exit
      - wait_for: Actor.Exit
      - emit: {event: Interact, to: door}
  Cave:
    do: {wait_for: Interact} # warn never-heard
  Both:
    do: {wait_for: Interact}
  LaunchedByTheGame:
    do: {wait_for: Interact}
  Sender:
    - emit: {event: Died, to: self}
    - emit: {event: Scored, to: self}
    - emit: {event: Healed, to: self}
    - emit: {event: Rang, to: self}
    - emit: Rang
  Relay:
    - wait_for: Died # warn never-heard: Died only goes to entities
    - wait_for: {event: Died, at: door}
    - wait_for: {event: Died, tagged: Door}
    - wait_for: Scored # warn never-heard
    - wait_for: Healed
    - wait_for: Rang
    - run: Below
    - launch: {script: OnTheDoor, on: door}
  Below: [{wait_for: Died}] # warn never-heard: Below runs on a level
  OnTheDoor: [{wait_for: Died}]
machines:
  Mood:
    states:
      Calm:
        on:
          Collision.Begin: Calm # warn never-heard
graphs:
  Wiring:
    nodes:
      deaf: {on: Interact} # warn never-heard
      aimed: {on: Interact, at: door}
scenarios:
  as the game does:
    - launch: {script: LaunchedByTheGame, on: door}
    - emit: Healed
