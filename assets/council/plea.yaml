# The stage directions of plea.yarn. Yarn cannot set an entity's variables, so it runs these.
trees:
  VaneRaisesHisHand:
    do:
      set: {vane.pose: raise}

  WrenLightsTheLamp:
    do:
      - set: {hero.pose: show, exhibit.pose: lit, exhibit.glow: 0.8}
      - sound: {clip: light}

  TheLampSpits:
    do:
      - set: {hero.pose: face_up, exhibit.pose: spit, exhibit.glow: 0.4, admiral.pose: point}
      - sound: {clip: spit}
      - emote: {who: vane, mark: alarm}

  VaneObjects:
    do:
      set: {exhibit.pose: "", exhibit.glow: 0, admiral.pose: "", vane.pose: talk}

  VaneSlumps:
    do:
      - set: {vane.pose: slump}
      - emote: {who: speaker, mark: alarm}
