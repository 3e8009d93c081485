# The words of an amount. A volume becomes grams only through the food's own cup or spoon.
numbers: {one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
  twelve: 12, fifteen: 15, twenty: 20, dozen: 12, couple: 2, half: 0.5, third: 0.3333, thirds: 0.3333, quarter: 0.25,
  quarters: 0.25, few: 3}
# These have no one size, so the receipt says how many millilitres were taken. The exact units are in records/units.py.
assumed: {pint: 568, glass: 250, mug: 300, bowl: 300, plate: 400, handful: 60, splash: 30, spoonful: 15, dessertspoon: 10,
  dollop: 25, drizzle: 8, squirt: 12, squeeze: 10, ladle: 100, sprinkle: 7, pinch: 0.4}
# Beside the ordinary one, for a food that has no such size of its own.
sizes: {small: 0.75, medium: 1, large: 1.25, heaped: 1.5, thick: 1.3, thin: 0.7, double: 2, mini: 0.35}
# Other words for a size that may stand before a food, and those that may stand only before a measure.
size_words: 'fun[ -]sized?|big(?! mac)|little(?! gem)|regular|grande|venti|tall|(single|double)(?= (espresso|whisk|vodka|gin|rum|brandy|tequila|shot))'
size_words_of_a_measure: heaped|heaping|generous|good|level|thick|thin
spellings: {fluid oz: fl oz, fun size: mini, fun-size: mini, tin: can, pot: container, tub: container, portion: serving, helping: serving, big: large,
  halves: half, leaves: leaf, loaves: loaf, boxes: box, berries: berry, little: small, tall: small, single: medium, regular: medium,
  grande: medium, venti: large, heaping: heaped, generous: large, good: large, spoon: spoonful, bowlful: bowl,
  plateful: plate, glasses: glass}
# Words that begin an amount, besides the weights and volumes.
pieces: [slice, rasher, piece, serving, can, bottle, container, bar, scoop, fillet, shot, clove, stick, stalk, packet, bag,
  square, wedge, pinch, dash, bunch, sprig, head, jar, loaf, box]
# These begin an amount only before "of", since a strip steak is no strip.
pieces_of: [strip, link, ear, knob, pat, pack, carton, pouch, ball, block, chunk, side, stack, punnet, rack, order, sachet,
  spear, cube, finger, round, segment, floret, tube, matchbox]
# What a food's own portions may call the same thing.
stand_ins: {slice: [piece, wedge], strip: [slice], rasher: [slice], square: [piece], packet: [bag, package, pouch], bag: [package, pouch],
  pack: [package, bag, pouch, packet], carton: [container, box], link: [sausage], sausage: [link], knob: [pat],
  shot: [jigger], wedge: [slice], sachet: [packet, pouch], floret: [floweret], order: [serving], chunk: [piece],
  cube: [piece], container: [package], bottle: [can], fillet: [breast, steak, piece], stick: [stalk, piece], round: [slice],
  matchbox: [piece], pouch: [packet, package], can: [bottle]}
# Words of a name that say what a count counts, and what the food's portions may call it.
cuts: {stick: [stick], baton: [stick], slice: [slice], chunk: [chunk, cube, piece], cube: [cube, chunk], piece: [piece, chunk],
  floret: [floweret, piece], wedge: [wedge, slice], spear: [spear], segment: [section, slice], baby: [baby]}
# What a packaged product comes in. One of them is taken to be one of its servings.
packs: [piece, bar, can, bottle, container, packet, pack, bag, sachet, carton, pouch, biscuit, cookie, slice, scoop]
# Portions that a bare count never means, and those that it means only if the food has no whole piece.
not_pieces: [cup, tbsp, tsp, oz, serving, container, can, bottle, bag, box, packet, bunch, block, scoop, drink, shot,
  handful, bowl, mug, glass, pint, knob, package, pouch, tub, jar, order, pat, plate, side, stack, punnet, rack]
parts: [slice, wedge, leaf, ring, strip, half, spear, floweret, sprig, square]
# Pieces so small that a count of one means a usual portion.
bits: [piece, chip, kernel, fry, pea, bean, floweret, leaf]
# Names of foods that begin like an amount.
not_amounts: '(half (and|&) half|quarter pounder|(three|four|five|seven) (bean|cheese|spice|layer)|7 up)\b'
