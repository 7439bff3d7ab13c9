# goal: won => incomplete
# The door opens only while an input is held, which the search does not try.
variables: {won: false, held: false}
start: [Breath]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  door: {at: [200, 0], interactable: {}, scripts: [Door]}
graphs:
  Breath:
    nodes:
      down: {on: Input.Pressed, when: event.name == 'Hold'}
      up: {on: Input.Released, when: event.name == 'Hold'}
      hold: {set: {held: true}}
      breathe: {set: {held: false}}
    wires: [down -> hold, up -> breathe]
trees:
  Door: {do: {while: true, do: [{wait_for: Interact}, {set: {won: held}}]}}
