# What a name means when the table has many rows for it, or words it oddly: names, and the row's name or id, or the
# id of a dish from dishes.yaml.

# Grains. Rice and pasta are cooked, and oats are dry.
oats, rolled oats, oats rolled, porridge oats, dry oats, raw oats, quick oats: ndb:08120
raw rice, dry rice, raw white rice, dry white rice, raw basmati rice, dry basmati rice: ndb:20044
raw brown rice, dry brown rice: ndb:20036
white rice, basmati rice, jasmine rice, basmati: Rice, white, cooked, no added fat
brown rice: Rice, brown, cooked, no added fat
pasta, spaghetti, penne, fusilli, macaroni, tagliatelle, linguine: Pasta, cooked
dry pasta, raw pasta, dried pasta, dry spaghetti, raw spaghetti, dry penne, dry fusilli, dry macaroni: ndb:20120
whole wheat pasta, whole wheat spaghetti: Pasta, whole grain, cooked
quinoa: Quinoa, no added fat
dry quinoa, raw quinoa: ndb:20035
dry noodles, dried noodles, raw noodles: ndb:20109
lentils, red lentils, green lentils: Lentils, from dried, no added fat
dry lentils, dried lentils, dry green lentils, dried green lentils: ndb:16069
dry red lentils, dried red lentils: ndb:16144
dry chickpeas, dried chickpeas: ndb:16056
flour, plain flour, white flour, all purpose flour: ndb:20081
toast, white toast: Bread, white, toasted
whole wheat toast, brown toast: Bread, whole wheat, toasted
bread: Bread
brown bread: Bread, whole wheat
sour dough toast: Bread, sour dough, toasted
roll, bread roll, bun: Roll
naan, naan bread: Bread, naan, retail
pita: Bread, pita
chapati, chapatti, chappati, roti: Bread, chappatti or roti
sour dough: Bread, sour dough
granola: Cereal, granola
corn flakes: Cereal, corn flakes, plain
wrap, tortilla wrap: Tortilla, flour
crumpet: Crumpets, toasted
shredded wheat: Breakfast cereal, shredded wheat type, unfortified
teacake, toasted teacake: Currant buns, toasted
pain au chocolat, chocolate croissant: Croissant, chocolate
ciabatta: Bread, ciabatta
ryvita, crispbread: Crispbread, rye
pop tart: Breakfast tart
weetabix: Breakfast cereal, wheat biscuits, Weetabix type, fortified
cheerios: Cereal, O's, plain
rice krispies: Cereal, rice crispy, plain
special k: Cereal, K's, plain
frosties, frosted flakes: Cereal, corn flakes, flavored
cereal, breakfast cereal: Cereal, ready-to-eat
muesli: Muesli, Swiss style, unfortified
wholemeal toast: Bread, wholemeal, toasted
wholemeal bread: Bread, wholemeal, average
scone: Scones, plain, retail
blueberry muffin: Muffin, fruit
baguette: Bread, French or Vienna
cooked oats, overnight oats, oatmeal with milk, porridge with milk, baked oats: Oatmeal, regular or quick, made with milk, no added fat
porridge with water, oatmeal with water: Oatmeal, regular or quick, made with water, no added fat
instant oatmeal, instant porridge, instant oats, ready brek: Oatmeal, instant, plain, made with water, no added fat
coco pops, cocoa krispies, cocoa pebbles: Cereal, chocolate crispy
cocoa puffs: Cereal, chocolate puffs
crunchy nut, crunchy nut cornflakes: Breakfast cereal, cornflakes, crunchy / honey nut coated, fortified
shreddies: Breakfast cereal, malted wheat, fortified
all bran: Breakfast cereal, bran type cereal, fortified
fruit with fibre: Breakfast cereal, fruit and fibre type, fortified
bran flakes: Cereal, bran flakes, plain
raisin bran: Cereal, bran flakes, flavored
honey nut cheerios: Cereal, O's, honey nut
froot loops, fruit loops, apple jacks: Cereal, fruit rings
lucky charms: Cereal, frosted oats with marshmallows
cinnamon toast crunch: Cereal, cinnamon toast
honey bunches oats: Cereal, oat bunches
mini wheats, frosted mini wheats: Cereal, shredded wheat, flavored
capn crunch, captain crunch: Cereal, crunch
chex, rice chex, corn chex: Cereal, rice squares
alpen: Muesli, Swiss style, unfortified
buttered toast: dish:fndds:51101010+filling-butter  # Bread, white, toasted
buttered bread: dish:cofid:11-1145+filling-butter  # Bread, white, average
buttered crumpet: dish:cofid:11-989+filling-butter  # Crumpets, toasted
wheat toast, rye toast, seeded toast, multigrain toast, whole grain toast: Bread, multigrain, toasted
wheat bread, whole grain bread: Bread, whole wheat
crusty bread, tiger bread, bloomer: Bread, white, crusty bloomer, unsliced, fresh, large
french bread, french stick: Bread, French or Vienna
soda bread: Bread, Irish soda
malt loaf, soreen: Bread, malt, fruited
dinner roll, crusty roll, white roll, white bread roll: Roll, white, soft
burger bun, hamburger bun, brioche bun: Roll, white, hamburger bun
flatbread, pita bread: Bread, pita
garlic naan, garlic naan bread, keema naan: Bread, naan, retail
cinnamon bun, frosted cinnamon bun, cinnamon swirl: Roll, sweet, cinnamon bun, frosted
danish, pain au raisin, almond croissant: Pastries, Danish, retail
fruit scone: Scones, fruit, retail
cheese scone: Scones, cheese, homemade
eggo, eggo waffle: Waffle, plain, frozen
belgian waffle: Waffle, plain, fast food / restaurant
eggy bread: French toast
biscuits with gravy: Biscuit with gravy
buttermilk biscuit: Biscuit
noodles, egg noodles, udon, udon noodles, soba, soba noodles: Noodles, cooked
instant noodles, instant ramen, ramen noodles, cup noodles, super noodles: Soup, ramen noodles, water added
rigatoni, farfalle, fettuccine, orzo, rotini, penne pasta, white pasta: Pasta, cooked
sticky rice, sushi rice, long grain rice, microwave rice: Rice, white, cooked, no added fat
mexican rice: Spanish rice
egg fried rice, special fried rice: Rice, egg fried, takeaway
vegetable fried rice, vegetarian fried rice: Rice, fried, meatless
gnocchi: Gnocchi, potato
stuffing: Bread stuffing
polenta: Cornmeal mush
pumpernickel: Bread, pumpernickel
fried bread: Bread, white, sliced, fried in rapeseed oil
peshwari naan: Bread, naan, peshwari naan, takeaway and retail
belgian bun: Iced buns, retail
dough balls: Breadsticks, soft
jollof rice, jollof: Spanish rice
raisin toast, cinnamon raisin toast: Bread, raisin, toasted
# Meat, fish and eggs are cooked.
egg, hard boiled egg, soft boiled egg: Egg, whole, boiled or poached
scrambled egg: Egg omelet or scrambled egg
omelet: Omelette, plain, homemade
cheese omelet: Omelette, cheese, homemade
egg white: ndb:01124
chicken, roasted chicken: ndb:05013
chicken breast, roasted chicken breast, skinless chicken breast, grilled chicken: ndb:05064
raw chicken breast: ndb:05062
chicken thigh, roasted chicken thigh: ndb:05098
chicken drumstick: Chicken drumstick, skin eaten
chicken wing: Chicken wing
mince, ground beef: Beef, ground
steak: Beef, steak
sirloin steak, sirloin: Beef, steak, sirloin
ribeye steak, ribeye, rib eye steak: Beef, steak, ribeye
fillet steak, filet mignon: Beef, steak, tenderloin
sausage link, breakfast sausage: Pork sausage
ham: Ham, prepackaged or deli, luncheon meat
roasted beef: Beef, roast
tuna, canned tuna: Fish, tuna, canned
cod: Fish, cod, baked or broiled
mackerel fillet: Fish, mackerel
shrimp: Shrimp, steamed or boiled
fried chicken: Chicken portions, battered, deep fried, takeaway
fish stick: Fish fingers, cod, grilled/baked
tofu, firm tofu: ndb:16126
meatballs: Meatballs, with sauce
bacon: Pork bacon, cooked
back bacon, bacon rasher: Bacon rashers, back, grilled
streaky bacon: Bacon rashers, streaky, grilled
sausage, pork sausage: Sausages, pork, chilled, grilled
black pudding: Black pudding, dry-fried
raw mince, raw beef mince, raw minced beef: Beef, mince, raw
eggs over easy, over easy eggs, sunny side up eggs, eggs sunny side up: Egg, whole, fried
frittata, vegetable omelet, vegetarian omelet, egg bites: Egg omelet or scrambled egg, with tomatoes
2 egg omelet, two egg omelet: Omelette, plain, homemade
3 egg omelet, three egg omelet: dish:cofid:12-946+filling-scrambled-egg  # Omelette, plain, homemade
chicken fillet: ndb:05064
chicken leg, roast chicken leg: Chicken leg, drumstick and thigh, skin eaten
rotisserie chicken: Chicken, rotisserie
kfc, kfc chicken: Chicken portions, battered, deep fried, takeaway
nuggets, mcnuggets, chicken mcnuggets, chicken dippers: Chicken nuggets
chicken tenders, chicken strips, chicken fingers, chicken goujons: Chicken tenders or strips
breaded chicken, chicken schnitzel, chicken cutlet, breaded chicken breast: Chicken breast/steak, coated, baked
wings, buffalo wings, hot wings, buffalo chicken wings, barbecue wings: Chicken "wings" with hot sauce, from other sources
tandoori chicken, chicken tikka: Curry, chicken tandoori, retail, reheated
deli turkey, turkey breast slices, turkey deli meat, turkey lunch meat: Turkey, prepackaged or deli, luncheon meat
turkey breast, roasted turkey: Turkey
lean ground turkey, turkey mince: Turkey, ground
lean ground beef, lean mince, lean beef mince: Beef, mince, extra lean, stewed
rump steak: Beef, steak, round
burger patty, beef patty, hamburger patty: Beef, ground, patty
pulled pork: Barbecue pork, with sauce
roasted pork, pork loin: Pork, roast
roasted lamb, leg lamb: Lamb
barbecue ribs, spare ribs, baby back ribs: Ribs
gammon, gammon steak: Ham, gammon rashers, grilled
parma ham, serrano ham: Ham, prosciutto
cumberland sausage, lincolnshire sausage, banger: Sausages, pork, chilled, grilled
sausage patty: Pork sausage
chicken sausage, turkey sausage: Turkey or chicken sausage
brat: Bratwurst
kielbasa: Polish sausage
pigs in blankets: Pig in a blanket
peperami, pepperami, slim jim: Salami snack
jerky, biltong: Beef jerky
salmon, baked salmon, grilled salmon: Salmon, farmed, flesh only, baked
battered cod, battered fish, battered haddock, chip shop fish: Cod, in batter, fried, takeaway
breaded cod, breaded fish, breaded haddock: Cod, in breadcrumbs, baked
white fish: Fish, cod, baked or broiled
sea bass: Fish, bass, baked or broiled
tuna steak: Fish, tuna, cooked
sashimi, salmon sashimi: Fish, salmon, raw
lox: Fish, salmon, smoked
sardines: Fish, sardines, canned
smoked mackerel: Mackerel, flesh only, smoked
king prawns, king shrimp, tiger prawns: Shrimp, steamed or boiled
calamari: Calamari, fried
scampi: Scampi, coated in breadcrumbs, baked
crab sticks: Seafood sticks
tuna mayo, tuna mayonnaise, tuna salad: Tuna salad, made with mayonnaise
egg mayo, egg mayonnaise, egg salad: Egg salad, made with mayonnaise
bacon with eggs, eggs with bacon: dish:fndds:31105005+filling-fried-egg+filling-bacon  # Egg, whole, fried
duck, duck breast, roasted duck: Duck, roasted, skin eaten
crispy duck, crispy aromatic duck: Duck, crispy, chinese style, meat and skin
brisket: Beef, brisket
prosciutto: Ham, prosciutto
pate, chicken liver pate: Pate, liver
t bone, t bone steak: Beef, steak, T-bone
new york strip, new york strip steak, strip steak, ny strip: Beef, steak, strip
flank steak, skirt steak, carne asada: Beef, steak, flank
chicken fried steak: Beef, steak, country fried
salisbury steak: Salisbury steak with gravy
carnitas: Pork, carnitas
lamb shank, lamb steak: Lamb
chicken skewer: Chicken satay, takeaway
jerk chicken, peri peri chicken, piri piri chicken, cajun chicken, hunters chicken: Chicken, grilled with sauce, skin eaten
popcorn chicken: Chicken nuggets
faggots: Faggots in gravy, retail, reheated
plaice, sole: Fish, flounder, baked or broiled
kippers: Kippers, flesh only, grilled
squid: Calamari, cooked
teriyaki salmon: Fish, salmon, baked or broiled
tempura prawns, shrimp tempura, prawn tempura: Shrimp, fried
chicken salad: Chicken or turkey salad, made with mayonnaise
# What stands in for meat.
quorn, quorn pieces, quorn fillet, quorn mince, quorn chicken: Quorn, pieces, as purchased
veggie mince, vegetarian mince, vegan mince, soya mince, soy mince, meatless crumbles: Vegetarian mince
veggie sausage, vegetarian sausage, vegan sausage, quorn sausage, linda mccartney sausage: Sausages, vegetarian, baked/grilled
veggie burger, vegetarian burger, vegan burger: Veggie burger, on bun
beyond burger, impossible burger, bean burger, black bean burger, plant based burger: Veggie burger, on bun
# Fruit and vegetables.
satsuma, mandarin: ndb:09218
kiwi: Kiwi fruit, raw
melon: ndb:09181
zucchini: ndb:11477
cooked zucchini: ndb:11478
peas, garden peas, green peas, frozen peas: Green peas, cooked
corn, sweet corn: Corn, cooked
red pepper, red bell pepper: Peppers, sweet, red, raw
green pepper, bell pepper, green bell pepper: Peppers, sweet, green, raw
spring onion, scallion: ndb:11291
butternut squash: ndb:11486
mixed vegetables, vegetables: Classic mixed vegetables, cooked
salad, green salad, side salad, salad leaves, mixed salad, mixed greens: Mixed salad greens, raw
ginger: ndb:11216
mint, mint leaves, fresh mint: ndb:02065
cashews, cashew nuts: Cashews
walnuts, walnut halves: ndb:12155
fries, french fries: Potato, french fries, fast food
chips: Potato chips, fried in commercial oil, from takeaway fish and chip shops
oven chips: Potato chips, oven ready, no batter, baked
hash brown: Potato, hash brown
onion rings: Fried onion rings
new potatoes: Potatoes, new and salad, boiled in unsalted water, flesh and skin
black beans: Black beans, from dried, no added fat
canned black beans: Black beans, from canned, no added fat
kidney beans, red kidney beans: Kidney beans, from dried, no added fat
chickpeas: Chickpeas, from dried, no added fat
mash: Potato, mashed
baked beans: Baked beans, canned in tomato sauce
canned tomatoes, tinned tomatoes: Tomatoes, canned, whole contents
roast potatoes: Potatoes, old, roasted in rapeseed oil
jacket potato: Potatoes, old, baked, flesh and skin
red onion, white onion, brown onion, yellow onion: Onions, raw
cherry tomatoes: Tomatoes, cherry, raw
mixed berries: Berries
canned kidney beans, canned red kidney beans: Beans, kidney, red, mature seeds, canned, drained solids
canned chickpeas: Chickpeas (garbanzo beans, bengal gram), mature seeds, canned, drained solids
easy peeler, cutie, mandarin orange: Clementine, raw
granny smith, pink lady, gala apple, fuji apple, honeycrisp apple, braeburn apple, green apple, red apple: Apple, raw
red grapes, green grapes: Grapes, raw
medjool dates: Dates, medjool
prunes: Prune, dried
craisins: Cranberries, dried
dried fruit: Dried, fruit
fruit cup, mixed fruit: Fruit salad, homemade
applesauce, apple sauce: Applesauce, regular
honeydew: Honeydew melon, raw
pomegranate seeds: Pomegranate, raw
yellow pepper, orange pepper: Peppers, sweet, red, raw
grape tomatoes: Tomatoes, cherry, raw
romaine, iceberg, iceberg lettuce, little gem: Lettuce, raw
garden salad, house salad, spring mix, mixed leaves: Mixed salad greens, raw
tenderstem, tenderstem broccoli, broccolini: Broccoli, fresh, cooked, no added fat
sprouts, brussel sprouts: Brussels sprouts, cooked
sugar snap peas, snap peas, snow peas: Snowpeas, raw
collard greens: Collards, cooked
cauliflower rice: Cauliflower, fresh, cooked, no added fat
corn on cob: Sweetcorn, kernels, boiled 'on the cob' in unsalted water
roasted vegetables, roasted veggies, veggies, steamed veggies, grilled vegetables, steamed vegetables: Classic mixed vegetables, cooked
stir fry vegetables, vegetable stir fry, stir fried vegetables, vegetarian stir fry: Vegetables, stir-fried, takeaway
tater tots: Potato tots
wedges, potato wedges: Potato wedges, retail, cooked
roasties: Potatoes, old, roasted in rapeseed oil
curly fries, waffle fries, skinny fries: Potato, french fries, fast food
cheesy chips, cheese fries: Potato, french fries, with cheese
potato waffle: Potato products, shaped, frozen, baked
potato salad: Potato salad, made with mayonnaise
dauphinoise, dauphinoise potatoes, potato gratin: Potato, scalloped
sweet potato mash, mashed sweet potato: Sweet potato, casserole or mashed
slaw, cole slaw: Coleslaw
pistachios: Pistachio nuts
jalapenos: Peppers, jalapenos
puy lentils: Lentils, from dried, no added fat
croquettes, potato croquettes: Potato patty
runner beans: Green beans, fresh, cooked, no added fat
macadamias: Macadamia nuts
seeds: Mixed seeds
baby spinach: Spinach, raw
cauliflower: Cauliflower, raw
broccoli: Broccoli, raw
# Dairy.
reduced fat milk, 2 milk: Milk, reduced fat (2%)
skim milk, nonfat milk: Milk, fat free (skim)
low fat milk, 1 milk: Milk, low fat (1%)
soy milk: Soy milk, unsweetened
greek yogurt: Yogurt, Greek, plain
0 greek yogurt, fat free greek yogurt: Yogurt, Greek, nonfat milk, plain
parmesan, parmesan cheese: Cheese, Parmesan, hard
semi skimmed milk: Milk, semi-skimmed, pasteurised, average
stilton: Cheese, Stilton, blue
cheddar, cheddar cheese: Cheese, Cheddar
string cheese: Cheese, Mozzarella, part skim
double cream: Cream, fresh, double, including Jersey cream
single cream: Cream, fresh, single
babybel, edam: Cheese, Gouda or Edam
cheese string, cheestring, cheese stick, mozzarella string cheese: Cheese, Mozzarella, part skim
laughing cow, dairylea, cheese triangle: Cheese spread, plain
philadelphia, soft cheese: Cream cheese, regular, plain
goats cheese: Cheese, goat
blue cheese, gorgonzola: Cheese, Blue or Roquefort
pepper jack, pepper jack cheese, monterey jack: Cheese, Monterey
creme fraiche: Creme fraiche, full fat
creamer: Coffee creamer
half with half: Cream, half and half
nonfat greek yogurt, fage, fage 0, 0 fat greek yogurt: Yogurt, Greek, nonfat milk, plain
full fat greek yogurt, greek style yogurt: Yogurt, Greek, whole milk, plain
low fat yogurt, muller light, activia, yoplait: Yogurt, low fat milk, fruit
chobani, oikos: Yogurt, Greek, nonfat milk, fruit
muller corner: Yogurt, whole milk, twin pot, thick and creamy with fruit
yogurt parfait, parfait: Yogurt parfait, with fruit
froyo: Frozen yogurt
actimel, yakult: Milk drink, fermented, with probiotics
burrata: Cheese, Mozzarella, fresh
manchego, gruyere, comte, emmental: Cheese, Gruyere
protein yogurt, high protein yogurt: Skyr, vanilla
condensed milk: Milk, condensed, sweetened
# Drinks.
coffee, black coffee, americano, filter coffee: Coffee, brewed
latte, flat white: Coffee, Latte
cappuccino: Coffee, Cappuccino
espresso: Coffee, espresso
tea, black tea: Tea, hot, leaf, black
green tea: Tea, hot, leaf, green
hot chocolate: Hot chocolate / cocoa
coke, cola, coca cola, pepsi: Soft drink, cola
diet coke, coke zero, diet cola, diet pepsi: Soft drink, cola, diet
lager, ale: Beer
wine: Wine, red
cider: Cider, sweet
smoothie: Fruit smoothie
whey, whey protein, whey powder, whey protein powder, protein powder: Nutritional powder mix, whey based
coffee with milk, white coffee, americano with milk: Coffee, infusion, average, with semi-skimmed milk
tea with milk: Tea, infusion, average, with semi-skimmed milk
bitter: Beer, bitter, average (<4% ABV)
prosecco, champagne, cava, sparkling wine: Wine, white, sparkling
ipa, pale ale: Beer, higher alcohol
iced coffee: Iced Coffee, brewed
sprite, 7 up, fanta: Soft drink, fruit flavored, caffeine free
gatorade: Sports drink (Gatorade G)
sparkling water, soda water, seltzer: Water, carbonated, plain
orange squash: Fruit juice drink/squash, diluted
milk shake: Milk shake, fast food, flavors other than chocolate
rum with coke: Rum and cola
guinness, stout: Stout, Guinness
oat latte, oat milk latte, soy latte, almond latte, almond milk latte: Coffee, Latte, with non-dairy milk
skinny latte: Coffee, Latte, nonfat
mocha: Coffee, Cafe Mocha
rose: Wine, rose
protein shake: Nutritional drink or shake, high protein, ready-to-drink
cuppa, builders tea, milky tea, english breakfast tea: Tea, infusion, average, with semi-skimmed milk
earl grey, earl grey tea: Tea, hot, leaf, black
herbal tea, rooibos, rooibos tea, fruit tea, peppermint tea, mint tea, camomile tea: Tea, hot, herbal
matcha, matcha tea: Tea, hot, leaf, green
chai, chai latte, chai tea latte, matcha latte, masala chai: Tea, hot, with milk
sweet tea, iced tea, ice tea: Tea, iced, brewed, black, pre-sweetened with sugar
unsweetened iced tea, unsweet tea: Tea, iced, brewed, black, unsweetened
boba, boba tea: Tea, bubble
kombucha: Tea, kombucha
instant coffee: Coffee, instant, reconstituted
decaf, decaf coffee, drip coffee, long black, black americano: Coffee, brewed
iced americano, cold brew, cold brew coffee, iced black coffee: Iced Coffee, brewed
cortado, macchiato: Coffee, macchiato
caramel macchiato, vanilla latte, caramel latte, pumpkin spice latte: Coffee, Latte, flavored
oat flat white, oat milk flat white: Coffee, Latte, with non-dairy milk
oat cappuccino, oat milk cappuccino, soy cappuccino: Coffee, Cappuccino, with non-dairy milk
iced oat latte, iced oat milk latte: Coffee, Iced Latte, with non-dairy milk
skinny cappuccino: Coffee, Cappuccino, nonfat
frappuccino, frappe: Frozen coffee drink
cocoa, hot cocoa: Hot chocolate / cocoa
oj: Orange juice, 100%
juice: Fruit juice
cranberry juice: Cranberry juice blend, 100% juice
green smoothie, green juice: Fruit and vegetable smoothie, no dairy
coconut water: Coconut water, unsweetened
soda, pop, fizzy drink: Soft drink
diet soda, pepsi max, diet dr pepper, sprite zero, diet sprite, diet lemonade, diet mountain dew: Soft drink, diet
dr pepper: Soft drink, pepper type
mountain dew, irn bru, tango, orange soda: Soft drink, fruit flavored, caffeine containing
ginger beer, ginger ale: Soft drink, ginger ale
ribena, blackcurrant squash: Blackcurrant juice drink/squash, diluted
monster, monster energy: Energy drink (Monster)
la croix, lacroix, club soda, fizzy water: Water, carbonated, plain
mineral water, still water, ice water, lemon water: Water
corona, heineken, budweiser, stella, stella artois, peroni, carling, fosters, modelo, moretti, pilsner, craft beer: Beer
bud light, coors light, miller lite, michelob ultra: Beer, light
strongbow, magners, thatchers: Hard cider
white claw: Hard seltzer
merlot, malbec, rioja, shiraz, pinot noir, cabernet, cabernet sauvignon: Wine, red
chardonnay, sauvignon blanc, pinot grigio, riesling, white wine: Wine, white
jack daniels, bourbon whiskey: Whiskey
baileys: Liqueur, cream
g with t: Gin and tonic
vodka soda: Vodka and soda
vodka tonic: Vodka and tonic
vodka coke, vodka with coke: Vodka and cola
jack with coke, whiskey with coke: Whiskey and cola
aperol spritz, spritz, pimms: Wine spritzer
chocolate milk shake, chocolate shake: Milk shake, fast food, chocolate
decaf latte: Coffee, Latte, decaffeinated
iced mocha: Coffee, Iced Cafe Mocha
lassi, mango lassi: Lassi, sweetened
horlicks, ovaltine: Milk, malted
slimline tonic, diet tonic: Soft drink, diet
cordial, elderflower cordial: Lime juice cordial, diluted
fruit punch, kool aid: Fruit flavored drink
capri sun: Fruit juice drink (Capri Sun)
slushie, slurpee: Slush frozen drink
electrolyte drink, lucozade sport: Sports drink
meal replacement shake: Nutritional drink or shake, ready-to-drink
sake: Wine, rice
hot toddy, espresso martini, cosmopolitan, negroni, pornstar martini: Cocktail
alcohol free beer, non alcoholic beer: Beer, nonalcoholic
gin with slimline tonic, gin with slimline, gin with diet tonic: Vodka and soda
rum with diet coke: Rum and diet cola
vodka with diet coke: Vodka and diet cola
iced caramel latte, iced vanilla latte: Coffee, Iced Latte, flavored
# Dishes, sweets and spreads.
pizza, margherita, cheese pizza, margherita pizza, pizza margherita: Pizza, cheese, from restaurant or fast food
pepperoni pizza: Pizza with pepperoni, from restaurant or fast food
spaghetti bolognese, pasta bolognese, spag bol: Spaghetti bolognese, homemade
lasagna, beef lasagna: Lasagna with meat
burger, beef burger: Hamburger
chili con carne: Chili
cottage pie: Pie, Cottage, homemade
shepherds pie: Shepherd's pie, homemade
apple crisp, apple crumble: Crisp, apple
chocolate, milk chocolate, chocolate bar: Chocolate, milk
dark chocolate: Dark chocolate candy
brownie: Cookie, brownie
protein bar, quest bar, grenade bar, rxbar: Nutrition bar (South Beach Living High Protein Bar)
oil, cooking oil: Vegetable oil
nutella: Chocolate hazelnut spread
marmite, vegemite: Yeast extract
samosa, vegetable samosa: Samosas, vegetable, retail
snickers, snickers bar: Topic/Snickers and own brand equivalents
kit kat, kitkat: Chocolate covered wafer biscuit
twix: Chocolate covered caramel and biscuit fingers
blt, blt sandwich: Bacon, lettuce, tomato sandwich on white
cheese quesadilla: Quesadilla, cheese only
egg roll: Egg roll, meatless
spring roll: Spring rolls, meat, takeaway
clam chowder: Soup, New England clam chowder
ramen: Ramen bowl
steak with kidney pie: Pie, steak and kidney, double crust, homemade
onion bhaji: Pakora/bhajia, onion, fried in vegetable oil, homemade
pesto: Pesto, green
oreo: Cookie, chocolate sandwich
custard cream, bourbon biscuit: Biscuits, sandwich, cream
victoria sponge: Cake, sponge, with jam and butter cream, retail
chocolate cake: Cake, chocolate, with filling and icing, retail
big mac: Big Mac (McDonalds)
chicken sandwich: Chicken fillet sandwich
chicken pie: Pie, chicken, individual, baked
doner kebab: Doner kebab in pitta bread with salad
california roll: Sushi roll, California
pot noodle: Pot savouries, made up
flapjack: Flapjacks, retail
digestive, digestive biscuit: Biscuits, digestive, plain
chocolate digestive: Biscuits, digestive, half coated in chocolate
rich tea, rich tea biscuit: Biscuits, semi-sweet
glazed doughnut: Doughnut, yeast type
granola bar, cereal bar: Cereal or Granola bar
sausage roll: Sausage roll, flaky pastry, ready-to-eat, retail
tikka masala, chicken tikka masala: Curry, chicken tikka masala, retail, reheated
tomato soup, canned tomato soup: Soup, cream of tomato, canned
macaroni with cheese, macaroni cheese: Macaroni or noodles with cheese
chicken burrito: Burrito, chicken, with beans and rice, cheese
hot dog: Hot dog sandwich, on white bun
fish with chips, cod with chips, haddock with chips: dish:cofid:16-368+side-chips  # Cod, in batter, fried, takeaway
bangers with mash, sausage with mash: dish:cofid:19-509+filling-sausage+side-mash+filling-gravy  # Sausages, pork, chilled, grilled
full english, full english breakfast, fry up, english breakfast, cooked breakfast: dish:fndds:31105005+filling-bacon+filling-sausage+filling-beans+filling-mushroom+side-toast  # Egg, whole, fried
roast dinner, sunday roast, roast chicken dinner, sunday lunch: dish:ndb:05013+side-roast-potatoes+side-vegetables+side-broccoli+filling-gravy
chicken caesar salad, chicken caesar: dish:fndds:72116150+filling-chicken+filling-mayo+filling-mayo  # Caesar salad, with romaine, no dressing
caesar salad: dish:fndds:72116150+filling-mayo  # Caesar salad, with romaine, no dressing
cobb salad: dish:fndds:75148010+filling-mayo  # Cobb salad, no dressing
pb with j, pbj, pb with j sandwich, pb with jelly sandwich: Peanut butter and jelly sandwich
grilled cheese: Grilled cheese sandwich
grilled ham with cheese, croque monsieur: dish:holder-toastie+filling-ham+filling-cheese+filling-butter
chip butty: dish:holder-sandwich+side-chips
club sandwich, turkey club, turkey club sandwich, chicken club sandwich: Club sandwich on white
philly cheesesteak, cheesesteak, philly cheese steak: Cheese steak sandwich or sub on white
meatball sub: Meatball sandwich or sub
italian sub: Italian sandwich or sub, restaurant
reuben: Reuben sandwich
sloppy joe: Sloppy joe sandwich, on white bun
vegetarian wrap, vegetable wrap: Vegetable sandwich wrap
egg mcmuffin, mcmuffin, bacon with egg muffin, bacon with egg mcmuffin, breakfast sandwich: Egg sandwich on English muffin, with ham
sausage mcmuffin, sausage with egg muffin, sausage with egg mcmuffin: Egg sandwich on English muffin, with sausage
chicken burger, mcchicken, fried chicken sandwich, spicy chicken sandwich: Chicken fillet sandwich, fried, from fast food
turkey burger: Turkey or chicken burger, on white bun
filet o fish, fish burger: Fish sandwich, fried, from fast food
bacon cheeseburger, bacon burger: dish:fndds:27510155+filling-bacon  # Cheeseburger
cheese burger: Cheeseburger
double cheeseburger: Double cheeseburger (McDonalds)
quarter pounder: Quarter Pounder (McDonalds)
whopper: Whopper (Burger King)
hotdog: Hot dog sandwich, on white bun
gyro, shawarma, chicken shawarma, shawarma wrap, chicken shawarma wrap: Gyro sandwich
kebab, lamb kebab: Doner kebab in pitta bread with salad
chicken kebab, shish kebab, chicken shish: Shish kebab in pitta bread with salad
breakfast burrito: Egg burrito
beef burrito, steak burrito: Burrito, beef, with beans and rice, cheese
beef taco, steak taco: Taco, corn tortilla, beef, cheese
chicken taco: Taco, corn tortilla, chicken, cheese
hot pocket: Turnover or hot pocket
hawaiian pizza: Pizza, ham and pineapple, retail
vegetarian pizza, vegetable pizza: Pizza with cheese and extra vegetables, medium crust
meat feast pizza, meat lovers pizza, supreme pizza: Pizza with extra meat, medium crust
carbonara, spaghetti carbonara, pasta carbonara: Pasta with cream sauce and meat, home recipe
fettuccine alfredo, pasta alfredo: Pasta with cream sauce, home recipe
chicken alfredo, chicken alfredo pasta, creamy chicken pasta: Pasta with cream sauce and poultry, home recipe
tomato pasta, pasta with tomato sauce, spaghetti with tomato sauce, spaghetti marinara, pasta with marinara, penne arrabbiata: Pasta with tomato-based sauce, home recipe
spaghetti with meatballs, spaghetti with meat sauce, pasta with meat sauce: Pasta with tomato-based sauce and meat, home recipe
chicken pasta: Pasta with tomato-based sauce and poultry, home recipe
pasta bake, baked ziti: Pasta with tomato-based sauce and cheese
pesto pasta, pasta with pesto: dish:fndds:56130000+filling-olive-oil+filling-parmesan  # Pasta, cooked
tuna pasta bake, tuna pasta, tuna casserole, tuna noodle casserole: Tuna noodle casserole with cream or white sauce
pasta salad, macaroni salad: Macaroni or pasta salad, made with mayonnaise
bolognese: Spaghetti bolognese, homemade
spaghetti hoops: Pasta, spaghetti, canned, in tomato sauce
ravioli: Ravioli, with tomato sauce
tortellini: Tortellini, cheese-filled, meatless, with tomato sauce
vegetable lasagna, vegetarian lasagna: Lasagna, meatless, with vegetables
risotto, mushroom risotto: Risotto, white rice, vegetable, homemade
stir fry, chicken stir fry: Chicken, stir-fried with peppers in black bean sauce, homemade
beef stir fry: Stir fried beef and vegetables in soy sauce
chow mein, chicken chow mein, chicken noodles: Chow mein, chicken, takeaway
stir fry noodles, singapore noodles, fried noodles: Lo mein
teriyaki chicken, chicken teriyaki: Chicken or turkey with teriyaki
chicken parm, chicken parmesan: Chicken or turkey parmigiana
chicken casserole: Stew, chicken
beef casserole: Stew, beef
fish pie: Pie, fish, white fish, homemade
steak pie, meat pie, steak with ale pie, beef pie: Pie, beef, puff or shortcrust pastry, individual, retail
chicken with mushroom pie, chicken with leek pie: Pie, chicken, individual, baked
pasty: Cornish pasty, retail
steak bake, chicken bake: Chicken/turkey pasties/slices, puff pastry
butter chicken: Curry, chicken tikka masala, retail, reheated
korma: Curry, chicken korma, homemade
thai green curry, thai red curry, thai curry, green curry, thai green chicken curry: Curry, chicken, Thai green, takeaway and restaurant
jalfrezi, chicken jalfrezi, chicken madras, chicken bhuna, balti: Curry, chicken, average, takeaway
lamb biryani: Curry, lamb biryani, homemade
lamb curry, rogan josh: Curry, lamb rogan josh, homemade
chana masala, chickpea curry: Curry, chick pea, UK type, homemade
vegetarian curry, vegan curry: Vegetable curry
saag paneer: Palak Paneer
saag aloo: Curry, spinach and potato, masala, homemade
lentil dal, tarka dal: Dal
biryani, chicken biryani: Biryani, chicken, takeaway
dumplings, gyoza, potstickers, dim sum: Wonton, dumpling or pot sticker, steamed
bao: Bao bun
nigiri, maki, sushi roll: Sushi
pho, pho with meat, beef pho, chicken pho: Soup, pho, with meat
miso soup: Soup, miso or tofu
mushroom soup: Soup, cream of mushroom
leek with potato soup: Soup, potato and leek, homemade
broccoli cheddar soup: Soup, broccoli cheese
butternut squash soup: Soup, pumpkin
minestrone: Soup, minestrone
cup soup: Soup, instant, dried, as served
prawn cocktail: Shrimp cocktail
hobnob: Biscuits, digestive, with oats, plain
chocolate hobnob: Biscuits, oat based, chocolate, half coated
jammie dodger: Biscuits, jam filled
shortbread finger, shortbread biscuit: Shortbread
malted milk biscuit, nice biscuit, biscoff, biscoff biscuit: Biscuits, short, sweet
penguin, penguin bar, tim tam: Biscuits, fully coated with chocolate, with cream
chocolate biscuit: Biscuits, short or sweet, half coated in chocolate
belvita, breakfast biscuit: Crackers, breakfast biscuit
fig newton: Cookie, fig bar
oatmeal raisin cookie: Cookie, oatmeal, with raisins
sugar cookie: Cookie, butter or sugar
rice krispie treat: Cookie, marshmallow, with rice cereal, no bake
chocolate brownie: Cookie, brownie
millionaires shortbread, caramel slice, rocky road: Shortcake, caramel, chocolate covered, retail
lemon drizzle, lemon drizzle cake, madeira cake: Cake, loaf, retail
birthday cake: Cake or cupcake
bakewell tart, cherry bakewell: Tarts, bakewell, iced, retail
eclair, chocolate eclair: Pastries, chocolate eclairs, cream filled, retail
sticky toffee pudding, treacle sponge, syrup sponge: Pudding, sponge, with jam or treacle, homemade
crumble: Crumble, fruit, homemade
chocolate mousse: Mousse
jello, jell o: Gelatin dessert
jam doughnut: Doughnuts, with jam
krispy kreme, ring doughnut: Doughnut, yeast type
magnum, choc ice: Ice cream bars/choc ices, chocolate coated, luxury
cornetto: Cornetto type ice cream cone
ben with jerrys, haagen dazs, cookie dough ice cream: Ice cream, dairy, luxury, with chocolate/caramel
mcflurry, blizzard: Soft serve, blended with candy or cookies, from fast food
dairy milk, galaxy, hershey bar, twirl, flake, wispa, aero, yorkie, chocolate buttons, candy bar: Chocolate, milk
lindor, celebrations, quality street, roses chocolates, ferrero rocher, chocolate truffle: Chocolate, fancy and filled
m with ms, minstrels, smarties: Chocolate candy, candy shell
peanut m with ms: Chocolate candy, candy shell with nuts
reeses, reeses cup, peanut butter cup, reeses peanut butter cup: Chocolate candy, peanut butter filled
bounty: Bounty bar and own brand equivalents
milky way: Milky Way and own brand equivalents
haribo, gummy bears, gummies, wine gums, jelly babies, sweets, gummy worms: Candy, gummy
skittles, starburst, jelly beans: Candy, fruit flavored pieces
kind bar: Cereal or granola bar (KIND Fruit and Nut Bar)
nature valley bar, nature valley, nakd bar, larabar, muesli bar: Cereal or Granola bar
energy bar: Nutrition bar (Clif Bar)
ready salted crisps, lays, lays chips, kettle chips: Potato chips
pringles: Potato chips, restructured, plain
doritos: Tortilla chips, nacho cheese flavor (Doritos)
tortilla chips, corn tortilla chips: Tortilla chips, plain
cheetos, wotsits, cheese puffs: Cheese flavored corn snacks
quavers, monster munch, skips: Corn snacks
hula hoops: Potato rings
mini cheddars: Biscuits, cheese flavoured
goldfish, goldfish crackers: Crackers, cheese (Goldfish)
cheez its: Crackers, cheese (Cheez-It)
saltines: Crackers, saltine
pork rinds: Pork skin rinds
tuna melt: Tuna salad sandwich on white, with cheese
ploughmans, ploughmans lunch: dish:holder-baguette+filling-cheese+filling-cheese+filling-ham+filling-pickle+filling-butter
grilled chicken salad: dish:fndds:75114000+filling-chicken+filling-tomato+filling-olive-oil  # Mixed salad greens, raw
nicoise salad, tuna nicoise, tuna nicoise salad, salad nicoise: dish:fndds:75114000+filling-tuna+filling-egg+side-potatoes+filling-olive-oil  # Mixed salad greens, raw
caprese, caprese salad: dish:fndds:74101000+filling-mozzarella+filling-mozzarella+filling-olive-oil  # Tomatoes, raw
poke, poke bowl, salmon poke bowl, tuna poke bowl: dish:fndds:26137100+side-rice+side-vegetables+filling-avocado  # Fish, salmon, raw
katsu curry, chicken katsu curry: dish:cofid:18-504+side-rice+filling-curry-sauce  # Chicken breast/steak, coated, baked
sausage biscuit: Sausage biscuit sandwich
bacon egg with cheese, bacon egg with cheese sandwich: Egg sandwich on white bread, with meat and cheese
breakfast wrap: Egg burrito
slider: Hamburger slider
chili dog: Chili hot dog sandwich, on white bun
lobster roll: Seafood salad sandwich
banh mi: Pork sandwich
taco salad: Taco or tostada salad with meat
quinoa salad, couscous salad: Tabbouleh
hotpot: Lancashire hotpot, homemade
mongolian beef, crispy chili beef, bulgogi: Szechuan beef
jambalaya: Jambalaya with meat and rice
gumbo: Gumbo with rice
chowder: Soup, New England clam chowder
bone broth, broth: Soup, broth
stuffed pepper: Stuffed pepper, with rice and meat
eggplant parmesan, eggplant parm: Eggplant parmesan casserole, regular
arancini: Rice croquette
aloo gobi: Curry, cauliflower and potato, homemade
vindaloo: Curry, chicken vindaloo, homemade
keema: Kheema, lamb, homemade
ready meal: Frozen dinner
chips with salsa: dish:fndds:54401075+filling-tomato  # Tortilla chips, plain
chips with guacamole, chips with guac: dish:fndds:54401075+filling-avocado  # Tortilla chips, plain
queso: Cheese dip
baba ganoush: Eggplant dip
pastel de nata: Tarts, custard, individual
macaron, macaroon: Cookie, macaroon
eton mess: Pavlova, with fruit and cream
profiteroles: Profiteroles with sauce, frozen
lemon tart: Pie, lemon
mini roll: Cake bars, chocolate
battenberg: Cake, battenberg, retail
sundae: Ice cream sundae
biscotti: Cookie, biscotti
animal crackers: Cookie, animal
water biscuits: Crackers, water
corn cakes: Popcorn cake
liquorice, licorice, twizzlers: Candy, licorice
fudge: Chocolate candy, fudge
polo mints, breath mints: Candy, mint
chocolate raisins: Chocolate candy with dried fruit
toblerone, crunchie, kinder bueno, double decker, chocolate orange, mini eggs, butterfinger, 3 musketeers: Chocolate, milk
twinkie: Snack cake, white
veggie straws, vegetable crisps: Vegetable chips
popchips: Potato chips, popped
bacon sandwich: dish:holder-sandwich+filling-bacon+filling-butter
bean soup, black bean soup: Soup, bean
fiber one, fiber one bar: Cereal or granola bar (General Mills Fiber One Chewy Bar)
frankfurter: Frankfurter
devils food cake, chocolate devils food cake: Cake or cupcake, chocolate with chocolate icing, bakery
cheese roll: dish:holder-roll+filling-cheese+filling-butter
bean salad, three bean salad: Bean salad, yellow and/or green string beans
ginger biscuit, ginger nut: Biscuits, ginger nuts
air popped popcorn: Popcorn, air-popped, no butter added
oatcake: Oatcakes, plain, retail
salted popcorn: Popcorn, ready-to-eat, plain
# The larder.
self raising flour, self rising flour: ndb:20082
caster sugar, granulated sugar, white sugar: Sugar
maple syrup: ndb:19353
salt: ndb:02047
black pepper: ndb:02030
cumin, ground cumin: ndb:02014
baking powder: ndb:18369
baking soda, bicarbonate soda: ndb:18372
tomato puree, tomato paste: ndb:11546
passata: ndb:11547
canned coconut milk: ndb:12118
vegetable stock, vegetable broth: ndb:06700
chicken stock, chicken broth: ndb:06194
beef stock, beef broth: ndb:06008
ranch: Ranch dressing
vinaigrette, balsamic vinaigrette, italian dressing, balsamic dressing: Italian dressing, made with vinegar and oil
dressing, salad dressing: Salad dressing, for salads
balsamic, balsamic vinegar: Vinegar
hot sauce, sriracha, tabasco: Hot pepper sauce
sweet chili sauce: Sweet and sour sauce
brown sauce, hp sauce: Brown fruity sauce
marinara, marinara sauce, pasta sauce: Spaghetti sauce
aioli, garlic mayo: Mayonnaise, regular
dijon, dijon mustard, yellow mustard, english mustard: Mustard
branston, branston pickle: Pickle, sweet
guac: Guacamole
pb: Peanut butter
agave, agave syrup, agave nectar: Agave liquid sweetener
hemp seeds: Mixed seeds
sweetener, stevia, splenda: Sugar substitute, powder
honey mustard: Honey mustard dressing
