# How people's words for foods differ from USDA's. Plurals, accents and case do not matter.

# Words of a query that say nothing about the food.
fillers: a an the of some my organic homemade leftover sliced diced chopped cubed finely roughly thinly ripe
# Words of a USDA name that a person would leave out.
plain: raw cooked plain regular fresh with or in on prepared commercial commercially enriched all varieties 100 boiled drained
# Ways of cooking that add nothing, for which any cooked row will do.
cooked_without_fat: grilled steamed boiled poached baked microwaved
# First words of a USDA name that are only its shelf, as in "Nuts, almonds".
shelves: beverages alcoholic fish nuts seeds spices crustaceans mollusks snacks candies cheese melons squash lettuce
# Parts of a USDA name that do not narrow it.
asides: '\((?![A-Z]).*?\)|,? NS as to [^,]*|,? NFS|,? without (added )?salt|, no added fat|, (mature seeds|dry heat|mixed species|other|hot)\b(?! )|, ready-to-(eat|serve)|(?<=Egg), whole| on white( bread| bun)?|, with romaine|(?<=fat) milk(?=,)|^Cereal(?=, \w+ (flakes|wheat))'
# Names that fit a row which is not what most people mean. USDA's tea with milk is half milk, and sweetened.
unsafe: tea with milk, milk tea, ham salad, cream, pepper, jelly, squash, pudding, caraway, frozen

# Up to three words, and USDA's words for them. A phrase that maps to itself keeps one of its words from being changed.
synonyms:
  aubergine: eggplant
  bap: roll
  beef mince: ground beef
  beetroot: beets
  bbq: barbecue
  biscuit: cookie
  black pudding: blood sausage
  broad beans: fava beans
  butter beans: lima beans
  candy floss: cotton candy
  chick peas: chickpeas
  chilli: chili
  cocoa powder: cocoa dry powder unsweetened
  coriander: cilantro
  coriander seed: coriander seed
  cornflakes: corn flakes
  cornflour: cornstarch
  courgette: zucchini
  crisps: potato chips
  dahl: dal
  daal: dal
  dhal: dal
  decaf: decaffeinated
  donut: doughnut
  double cream: heavy cream
  fish fingers: fish sticks
  flaxseed: flax seeds
  full fat milk: whole milk
  garbanzo beans: chickpeas
  gherkin: pickles
  granary: multigrain
  houmous: hummus
  ice lolly: popsicle
  icing sugar: powdered sugar
  jacket potato: baked potato
  lasagne: lasagna
  linseed: flax seeds
  mac: macaroni
  big mac: big mac
  mangetout: snowpeas
  mayo: mayonnaise
  milkshake: milk shake
  mince: ground
  mince pie: mince pie
  minced: ground
  minced garlic: garlic
  garlic minced: garlic
  minced ginger: ginger
  ginger minced: ginger
  natural: plain
  omelette: omelet
  pitta: pita
  porridge: oatmeal
  prawn: shrimp
  rapeseed: canola
  roast: roasted
  rocket: arugula
  salmon fillet: salmon
  cod fillet: cod
  semi skimmed: reduced fat
  single cream: light cream
  skimmed: skim
  sourdough: sour dough
  soya: soy
  spring roll: egg roll
  sultana: raisins
  swede: rutabaga
  sweetcorn: corn
  tinned: canned
  toastie: grilled sandwich
  uncooked: raw
  veg: vegetables
  whisky: whiskey
  wholegrain: whole grain
  wholemeal: whole wheat
  wholewheat: whole wheat
  yoghurt: yogurt

# What a name means when USDA has many rows for it, or words it oddly: names, and the row's name or id.
defaults:
  # Grains. Rice and pasta are cooked, and oats are dry.
  oats, rolled oats, oats rolled, porridge oats, dry oats, raw oats, quick oats: ndb:08120
  raw rice, dry rice, raw white rice, dry white rice, raw basmati rice, dry basmati rice: ndb:20044
  raw brown rice, dry brown rice: ndb:20036
  white rice, basmati rice, jasmine rice, basmati: Rice, white, cooked, no added fat
  brown rice: Rice, brown, cooked, no added fat
  pasta, spaghetti, penne, fusilli, macaroni, tagliatelle, linguine: Pasta, cooked
  dry pasta, raw pasta, dried pasta, dry spaghetti, raw spaghetti, dry penne, dry fusilli, dry macaroni: ndb:20120
  whole wheat pasta, whole wheat spaghetti: ndb:20125
  quinoa: ndb:20137
  dry quinoa, raw quinoa: ndb:20035
  dry noodles, dried noodles, raw noodles: ndb:20109
  lentils, red lentils, green lentils: ndb:16070
  dry lentils, dried lentils, dry green lentils, dried green lentils: ndb:16069
  dry red lentils, dried red lentils: ndb:16144
  dry chickpeas, dried chickpeas: ndb:16056
  flour, plain flour, white flour, all purpose flour: ndb:20081
  toast, white toast: Bread, white, toasted
  whole wheat toast, brown toast: Bread, whole wheat, toasted
  bread: Bread, NS as to major flour
  brown bread: Bread, whole wheat
  sour dough toast: Bread, sour dough, toasted
  roll, bread roll, bun: ndb:18350
  naan: Bread, naan
  pita: ndb:18041
  chapati, roti: ndb:28306
  sour dough: Bread, sour dough
  granola: Cereal, granola
  corn flakes: Cereal, corn flakes, plain
  wrap, tortilla wrap: ndb:18364
  # Meat, fish and eggs are cooked.
  egg, hard boiled egg, soft boiled egg: Egg, whole, boiled or poached
  scrambled egg: ndb:01132
  omelet: ndb:01130
  egg white: ndb:01124
  chicken, roasted chicken: ndb:05013
  chicken breast, roasted chicken breast, skinless chicken breast, grilled chicken: ndb:05064
  raw chicken breast: ndb:05062
  chicken thigh, roasted chicken thigh: ndb:05098
  chicken drumstick: ndb:05069
  chicken wing: ndb:05100
  mince, ground beef: Beef, ground
  steak: Beef, steak, NFS
  roasted beef: Beef, roast
  canned tuna: Fish, tuna, canned
  fish stick: ndb:15027
  tofu, firm tofu: ndb:16126
  meatballs: ndb:07972
  # Fruit and vegetables.
  satsuma, mandarin: ndb:09218
  kiwi: Kiwi fruit, raw
  melon: ndb:09181
  zucchini: ndb:11477
  cooked zucchini: ndb:11478
  peas, garden peas, green peas, frozen peas: Green peas, NS as to form, cooked
  corn, sweet corn: Corn, NS as to form, cooked
  red pepper, red bell pepper: ndb:11821
  green pepper, bell pepper, green bell pepper: ndb:11333
  spring onion, scallion: ndb:11291
  butternut squash: ndb:11486
  mixed vegetables, vegetables: ndb:11584
  salad, green salad, side salad, salad leaves, mixed salad, mixed greens: Mixed salad greens, raw
  ginger: ndb:11216
  mint, mint leaves, fresh mint: ndb:02065
  cashews, cashew nuts: Cashews, NFS
  walnuts: ndb:12155
  chips, fries, oven chips: Potato, french fries, NFS
  mash: Potato, mashed, NFS
  # Dairy.
  reduced fat milk, 2 milk: Milk, reduced fat (2%)
  skim milk, nonfat milk: Milk, fat free (skim)
  low fat milk, 1 milk: Milk, low fat (1%)
  soy milk: Soy milk, unsweetened
  greek yogurt: Yogurt, Greek, NS as to type of milk, plain
  0 greek yogurt, fat free greek yogurt: ndb:01256
  parmesan, parmesan cheese: ndb:01033
  # Drinks.
  coffee, black coffee, americano, filter coffee: Coffee, brewed
  latte: Coffee, Latte
  cappuccino: Coffee, Cappuccino
  espresso: ndb:14210
  tea, black tea: Tea, hot, leaf, black
  green tea: Tea, hot, leaf, green
  hot chocolate: Hot chocolate / cocoa, NFS
  coke, cola, coca cola, pepsi: Soft drink, cola
  diet coke, coke zero, diet cola, diet pepsi: Soft drink, cola, diet
  lager, ale: ndb:14003
  wine: ndb:14084
  cider: Hard cider
  smoothie: Fruit smoothie, NFS
  whey, whey protein, whey powder, whey protein powder, protein powder: Nutritional powder mix, whey based, NFS
  # Dishes, sweets and spreads.
  pizza, cheese pizza, margherita pizza, pizza margherita: ndb:21299
  pepperoni pizza: ndb:21302
  spaghetti bolognese, pasta bolognese, spag bol: ndb:22401
  lasagna, beef lasagna: Lasagna with meat
  burger, beef burger: Hamburger, NFS
  chili con carne: Chili, NFS
  cottage pie: Shepherd's pie
  apple crisp, apple crumble: Crisp, apple
  chocolate, milk chocolate, chocolate bar: ndb:19120
  dark chocolate: ndb:19904
  brownie: ndb:18151
  protein bar: Nutrition bar or meal replacement bar, NFS
  oil, cooking oil: Vegetable oil, NFS
  nutella: ndb:19125
  marmite: Yeast extract spread
