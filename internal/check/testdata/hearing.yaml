start: [Quest, Mood, Wiring, Both]
entities:
  door: {scripts: [Both]}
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
