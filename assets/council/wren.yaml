# Wren's own scripts: she drips, and she carries a lantern.
graphs:
  Footprints:
    nodes:
      step:
        on: Animation.Marker
        when: event.name == 'left' or event.name == 'right'
      foot:
        query: "step.name == 'left' ? vec(-2, -1) : vec(2, 1)"
      ground:
        query: position(self) + foot.value
      print:
        spawn:
          prefab: Footprint
          at: ground.value
      tread:
        sound: {clip: step}
    wires:
      - step -> print
      - step -> tread

  Lantern:
    nodes:
      key:
        on: Input.Pressed
        when: event.name == 'Lantern' and not saw_it_spit
      key_when_empty:
        on: Input.Pressed
        when: event.name == 'Lantern' and saw_it_spit
      remark:
        say: {text: Only fumes. The lamp has my oil., for: 2s, id: wren_only_fumes}
      shutter:
        toggle: {}
      close:
        set: {self.glow: 0.2}
      open:
        set: {self.glow: 0.7}
    wires:
      - key -> shutter
      - shutter.odd -> close
      - shutter.even -> open
      - key_when_empty -> remark

trees:
  DryUp:
    do:
      - play: Seq.Drying
      - despawn: self

sequences:
  Seq.Drying:
    ambient: true
    length: 5s
    roles: {print: instigator}
    tracks:
      - property: print.alpha
        keys:
          - {at: 5s, value: 0, ease: in_quad}
