# The three lamps of the antechamber. One has run dry, and what Wren fills it with is her case.
# What she says about it is in oil.yarn.
events:
  Gust: {}

machines:
  LampFlame:
    start: Burning
    states:
      Burning:
        enter:
          - set: {self.pose: lit, self.glow: 1.3}
          - tag: {entity: self, tag: Lit}
          - disable: self
        exit:
          - set: {self.pose: "", self.glow: 0}
          - untag: {entity: self, tag: Lit}
          - enable: self
        on:
          Gust: Out

      Out:
        on:
          Interact:
            - when: self.oil
              do:
                sound: {clip: light}
              to: Burning
            - when: has_oil
              do:
                play: Seq.Sputter
              to: Burning
            - do:
                run: TryTheDryLamp
              to: Out

trees:
  Casks:
    do:
      while: true
      do:
        - wait_for: Interact
        - run: TryTheCasks

sequences:
  Seq.Sputter:
    length: 8s
    blend: {in: 0.8s, out: 0.8s}
    roles: {lamp: desk_lamp}
    tracks:
      - camera:
          - {at: 0s, look: [816, 516], zoom: 1.5}
          - {at: 5s, zoom: 2, ease: in_out_sine}
      - animation:
          - {at: 0.8s, for: 2s, role: lamp, clip: lit, loop: true}
          - {at: 2.8s, for: 2s, role: lamp, clip: spit, loop: true}
          - {at: 7s, for: 1s, role: lamp, clip: lit, loop: true}
      - property: lamp.glow
        keys:
          - {at: 0.8s, value: 0}
          - {at: 1.2s, value: 1.3}
          - {at: 2.8s, value: 1.2}
          - {at: 4.8s, value: 0, ease: in_bounce}
          - {at: 7s, value: 0}
          - {at: 7.5s, value: 1.3}
      - property: hero.glow
        keys:
          - {at: 6s, value: hero.glow}
          - {at: 7s, value: 0.25}
      - audio:
          - {at: 0.7s, clip: light}
          - {at: 2.8s, clip: spit}
          - {at: 3.8s, clip: spit, volume: 0.6}
          - {at: 6.9s, clip: light}
      - events:
          - at: 3.2s
            cosmetic: true
            do:
              emote: {who: hero, mark: alarm}
          - at: 5.6s
            hold: true
            do: {run: WaterSpits}
