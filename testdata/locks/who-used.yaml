# goal: won => ok
# The other party is that of a later event, which the search does model.
variables: {won: false}
events: {Struck: {}}
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  door: {at: [100, 0], interactable: {}, scripts: [Door]}
trees:
  Door: {do: [{wait_for: Struck}, {wait_for: Interact}, {if: event.other == hero, then: {set: {won: true}}}]}
