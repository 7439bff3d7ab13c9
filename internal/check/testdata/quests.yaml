prefabs:
  Villager: {scripts: [Errand, Mood]}
  Elder: {scripts: [Herbs]}
entities:
  ann: {scripts: [Feud, Mood]}
  bob: {scripts: [Feud, Mood]}
  elder: {prefab: Elder}
start: [inn]
levels:
  inn:
    entities:
      guest: {prefab: Elder}
machines:
  Errand: {quest: An errand, states: {Go: {}}} # warn shared-quest
  Feud: {quest: The feud, states: {Go: {}}} # warn shared-quest: only the first entity
  Herbs: {quest: Three herbs, states: {Go: {}}}
  Mood: {states: {Calm: {}}}
