# One angle of deflection fixes all the rest of an elastic collision.
title: An alpha particle scatters
question: An alpha particle (4 u) at 1.50 × 10⁷ m/s hits an oxygen nucleus (16 u) at rest, and is
  deflected elastically through 90°. Find its new speed, and the velocity of the nucleus.
restitution: elastic
balls:
  - name: α
    icon: nucleus
    mass: 4 u
    radius: 1.9 fm
    speed: 1.50e7 m/s
    after: {angle: 90°, speed: ? = 1.16e7 m/s}
  - name: O
    icon: nucleus
    mass: 16 u
    radius: 3.0 fm
    after: {speed: ? = 4.74e6 m/s, angle: ? = -37.8°}
meet: {}
video:
  pause: 5 s
  captions:
    - {to: impact, text: "All the momentum points to the right."}
    - {from: impact, text: "The nucleus takes all of that, and cancels the alpha particle's upward momentum."}
