# What scripts/build_foods.py puts into foods.tsv. Patterns ignore case.

fndds_left_out: '^baby|^formula|human|as ingredient|for use (on|with)|topping from|school|^vegetables on a sandwich'
# Besides these, a row is left out if its energy is unknown.
cofid_left_out: >-
  weighed with|human|(summer|winter|autumn|spring)$|in salted water|\b(in|with) (corn|blended|retail blend|palm) oil|
  dripping|rind only|complan|build.up

# Standard Reference: the ingredients of each of its food groups.
sr_groups:
  "0100": '^egg, (whole|white|yolk), raw, fresh|^butter, |^milk, (dry|buttermilk|canned)|^cream, fluid|parmesan'
  "0200": '.'
  "0400": '^oil, [\w ]+$|^lard'
  "0500": '^(chicken|turkey), ground, raw|^chicken, broilers? or fryers, (breast|thigh|drumstick|wing|meat).*raw$'
  "0600": 'broth|bouillon|stock|^sauce, (fish|oyster|hoisin|worcestershire|pesto, ready-to-serve, ref)'
  "0900": ', raw|dried.*uncooked|^dates|^raisins|^currants'
  "1000": '^pork, (fresh, ground|fresh, loin, tenderloin, separable lean only), raw'
  "1100": ', raw$|, raw, (year|includes)|^tomato.*(canned|sun-dried)|^(parsley|ginger|peppers, sweet).*(fresh|raw)'
  "1200": '^(nuts|seeds), [^,]+(, (raw|dried|english|whole|blanched))*$|coconut (milk|cream|meat)|tahini'
  "1300": '^beef, ground, .*, raw'
  "1500": '(salmon|cod|haddock|tuna|shrimp|tilapia|mackerel|trout|bass|scallop|mussel).*, raw'
  "1600": 'raw$|raw, |canned, drained solids$|flour|^tempeh$|^miso|^soy sauce made'
  "1700": '^(lamb|veal), ground, raw'
  "1800": '^leavening|^bread,? crumbs|phyllo|puff pastry'
  "1900": '^sugars, |^cocoa, dry|^baking chocolate|^molasses|^gelatins, dry powder, unsweetened$'
  "2000": '^(?!.*\bcooked)'
sr_left_out: >-
  industrial|usda commodity|with salt$|unenriched|without added vitamin|without calcium|alaska native|navajo|^oats$
# Oats, chicken, and tofu, maple syrup and two squashes, in forms that FNDDS lacks.
sr_kept_anyway: ["08120", "05013", "05064", "05098", "16126", "19353", "11486", "11478"]

# What no table has. Each is one product's label, under the name that it has among the Branded Foods of USDA's FoodData
# Central. The figures are kcal, protein, carbohydrate, fat and fibre for 100 g.
labels:
  skyr:
    {name: "Skyr, plain", source: PLAIN NON-FAT PROBIOTIC SKYR, figures: [60, 11.3, 3.3, 0, 0],
     portions: {container: 150}}
  skyr-vanilla:
    {name: "Skyr, vanilla", source: "VANILLA TRADITIONAL SKYR, VANILLA", figures: [87, 10, 8.7, 1.3, 0],
     portions: {container: 150}}
  seitan:
    {name: Seitan, source: TRADITIONAL SEITAN, figures: [124, 24.8, 4.4, 1.8, 0], portions: {serving: 113}}
  vegetarian-mince:
    {name: Vegetarian mince, source: MEATLESS CRUMBLES, figures: [123, 20.2, 9.7, 2.2, 2.6], portions: {cup: 114}}
  plant-burger:
    {name: Plant-based burger patty, source: BEYOND BURGER PLANT-BASED PATTIES, figures: [204, 17.7, 6.2, 12.4, 1.8],
     portions: {patty: 113}}
  nutritional-yeast:
    {name: Nutritional yeast, source: NUTRITIONAL YEAST, figures: [375, 50, 31.3, 3.1, 18.8], portions: {tbsp: 5.3}}
  pea-protein:
    {name: Pea protein powder, source: UNSWEETENED PEA PROTEIN POWDER, figures: [370, 77.8, 7.4, 5.6, 3.7],
     portions: {serving: 27, cup: 108}}

# Usual weights in grams where the publisher gives none, by the first pattern that fits "group: name". They are a model's
# estimates, so the app says "taken as". CoFID has no portions at all, and its groups are codes.
assumed_portions:
  label:
    skyr: {cup: 227}
    powder: {scoop: 30}
  ndb:
    ': cereals, oats': {bowl: 50}
    '^: (nuts|seeds), (?!coconut)': {handful: 30}
    ': tomatoes.*canned|coconut milk, canned': {can: 400}
    'canned, drained solids': {can: 240}
  fndds:
    ': cereal, granola': {bowl: 60, handful: 30}
    '^nuts and seeds: (?!.*(butter|paste|tahini))|^dried fruits': {handful: 30}
    '^(grapes|strawberries|blueberries)|: cherries': {handful: 80}
    '^(potato chips|tortilla, corn|pretzels)': {handful: 25}
    ': (spinach|lettuce|kale|mixed salad greens|lettuce, arugula), raw': {handful: 30}
    '^(butter and|margarine)': {knob: 10}
    '^candy containing': {square: 10, bar: 45}
    '^bacon: (?!.*bits)': {rasher: 18}
    '^beans, peas': {can: 240}
    ': fish, tuna, canned': {can: 110}
    '^soups': {can: 400}
    ': cheese, mozzarella': {ball: 125}
    '^wine': {bottle: 750}
    '^sugars and honey: sugar': {tsp: 4}
  cofid:
    # Drinks, and what is only ever weighed.
    ': cocoa powder$|: drinking chocolate, powder': {tbsp: 8}
    'powder(?!.*made up)|undiluted|concentrate|dried(?!.*(boiled|served|cooked|made up))|mix, dry|uncooked': {}
    '^(DB|A[ACD]|M|J).*\braw\b': {}
    '^QA|: cider': {pint: 568, can: 440, bottle: 500, fl oz: 29.6}
    '^QE.*sparkling': {glass: 125, bottle: 750, fl oz: 29.6}
    '^QE': {glass: 175, bottle: 750, fl oz: 29.6}
    '^Q': {shot: 25, glass: 50, fl oz: 29.6}
    ': (tea|coffee)|^P.*made up': {mug: 260, cup: 200, fl oz: 29.6}
    '^PC': {glass: 250, can: 330, bottle: 500, fl oz: 29.6}
    '^(P|FC)|: (milk|milkshake|lassi)\b(?! bread)': {glass: 200, fl oz: 30.5}
    # Bread and cereals.
    ': bread, naan': {naan: 140}
    ': bread, pitta': {pitta: 60}
    ': bread, (garlic|malt,)': {slice: 30}
    ': bread,.*toasted': {slice: 33, thick slice: 42}
    ': (milk )?bread(,|$)': {slice: 38, thick slice: 47}
    ': bread rolls': {roll: 60}
    ': bagels': {bagel: 85}
    ': chapatis': {chapati: 50}
    'paratha': {paratha: 100}
    ': papadums': {papadum: 11}
    ': tortilla, wheat': {wrap: 62}
    ': crumpets': {crumpet: 48}
    ': muffins, english|: croissants|teacakes|: scones|buns\b|eccles|rock cakes': {piece: 62}
    ': muffins': {muffin: 100}
    'scotch pancakes|welsh cakes': {piece: 32}
    ': pancakes': {pancake: 60}
    'yorkshire pudding': {pudding: 30}
    ': sandwich,': {sandwich: 175}
    'weetabix': {biscuit: 19, bowl: 38}
    'shredded wheat type, ': {biscuit: 22, bowl: 45}
    ': porridge(,| oats.*cooked)|: breakfast cereal.*made up': {bowl: 250, cup: 240}
    ': muesli|: porridge oats|crunchy(/| clusters)': {bowl: 55, cup: 90}
    ': breakfast cereal': {bowl: 40, cup: 35}
    ': (rice|red rice|couscous|risotto)\b': {serving: 180, cup: 160}
    ': pasta.*canned': {serving: 200, can: 400, cup: 250}
    ': (pasta|noodles),': {serving: 230, cup: 145}
    'pot savouries, made': {container: 305}
    ': pizza,': {slice: 80, whole: 400}
    # Biscuits, cakes and sweets.
    'digestive, half|biscuits, fully|fig rolls': {biscuit: 17}
    'digestive|shortbread|oat based': {biscuit: 15}
    'american style$': {cookie: 45}
    'semi-sweet|cream crackers|breadsticks': {biscuit: 8}
    ': biscuits|oatcakes|jaffa|crispbread|crackers, ': {biscuit: 12}
    'flapjacks|brownies|shortcake|doughnuts': {piece: 70}
    'mince pies|tarts,|jam tarts|pie, fruit, individual|cakes, fancy|eclairs': {piece: 55}
    ': pastries, danish': {pastry: 100}
    ': (cereal|cake) bars': {bar: 30}
    ': (cake,|banana bread|gingerbread|gateau)': {slice: 80}
    ': (cheesecake|torte|tart,|treacle tart|flan,|pavlova|strudel)|^A[OS].*: pie,|banoffee|meringue, retail': {slice: 110}
    ': (pudding, rice|custard)': {serving: 150, container: 150, can: 400, cup: 250}
    ': (crumble|pudding|bread pudding|trifle|tiramisu|jelly|blancmange)': {serving: 140, cup: 220}
    ': (mousse|fromage frais|creme caramel|desserts)': {container: 80, cup: 240}
    ': yogurt': {container: 125, cup: 245}
    'choc ices|cornetto|: lollies|with cone': {piece: 70}
    ': (ice cream,|sorbet)': {scoop: 60, cup: 135}
    ': chocolate, (milk|plain|white)': {bar: 45, square: 6}
    'own brand|chocolate covered (bar|caramel|wafer)': {bar: 45}
    'maltesers|smartie|pastilles|fruit gums': {bag: 40}
    'crisps|potato (rings|snacks)|corn snacks|twiglets|scratchings|tortilla chips|bombay': {bag: 30, handful: 20}
    # Dairy, spreads and sauces.
    'cheese, (cottage|quark|ricotta|mascarpone|spreadable)|cheese spread': {serving: 40, cup: 230}
    'cheese, mozzarella': {serving: 60, ball: 125, slice: 20}
    'halloumi|paneer$': {serving: 80, slice: 25, block: 225}
    ': cheese,': {serving: 30, slice: 25, cup: 113}
    ': (cream|creme fraiche)\b(?! of)': {serving: 30, tbsp: 15}
    ': (butter|fat spread|ghee)\b': {serving: 10, knob: 10, tbsp: 14}
    ': oil,': {tbsp: 13.5}
    ': eggs, chicken, whole': {egg: 50}
    ': omelette': {omelette: 120}
    ': quiche': {slice: 130}
    'yeast extract|beef extract|: mustard, ': {tsp: 6}
    ': sugar,': {tsp: 4}
    ': (jam|marmalade|honey|lemon curd|syrup|treacle)|(chocolate|nut) spread': {serving: 15, tbsp: 20}
    ': soup,|scotch broth|bouillabaisse': {bowl: 300, can: 400, cup: 245}
    ': gravy': {serving: 70, cup: 240}
    ': sauces?,|(cheese|white|onion|bread|bolognese) sauce\b[^,]*, ma|: bolognese sauce': {serving: 125, cup: 250}
    'houmous|tzatziki|taramasalata|guacamole|raita|: dips|coleslaw|: pate': {serving: 50, tbsp: 15}
    '^W[CE]': {tbsp: 15}
    # Meat, fish and their stand-ins.
    'bacon rashers, streaky': {slice: 15}
    'bacon rashers': {slice: 25}
    ': sausages,|saveloy': {sausage: 48}
    ': sausage rolls?': {roll: 100}
    'black pudding|white pudding': {slice: 45}
    'scotch eggs': {egg: 115}
    'cornish pasty|pasties': {pasty: 200}
    ': pork pie': {pie: 140}
    ': pie, (cottage|fish|cheese and potato)': {serving: 350, cup: 240}
    '^(M|D).*: pie,|steak( and kidney)? pudding': {pie: 180}
    'chicken portions': {piece: 90}
    'samosas': {samosa: 60}
    'pakora|spring rolls': {piece: 50}
    'kebab in pitta': {kebab: 320}
    'vegeburger|tofu burger|: burger, beef(?!.*bun)': {burger: 75}
    ': burger,': {burger: 170}
    ': ham$|(chicken|turkey) slices|corned beef, canned': {slice: 23}
    ': (salami|chorizo)$': {serving: 30, slice: 5}
    'fish fingers': {finger: 28}
    'fishcakes': {fishcake: 85}
    ': (cod|haddock|plaice), in batter': {fillet: 180}
    ': sushi': {piece: 32}
    'quorn, pieces': {serving: 100, fillet: 50, cup: 110}
    'toad in the hole|cauliflower cheese|haggis|scampi': {serving: 220}
    # Vegetables and dishes.
    ': baked beans': {serving: 200, can: 410, cup: 260}
    ': tomatoes, canned': {serving: 200, can: 400, cup: 240}
    ': peas,': {serving: 90, cup: 170}
    ': beans,.*canned': {serving: 120, can: 240, cup: 170}
    'chips.*chip shops': {serving: 280}
    ': potato chips|wedges': {serving: 165, chip: 10}
    ': tomatoes, cherry': {tomato: 15, handful: 80, cup: 150}
    ': potatoes, old, baked': {medium: 220}
    ': potatoes.*roast': {serving: 200, medium: 60}
    ': potatoes, new': {serving: 175, medium: 40}
    ': potatoes.*(boiled|mashed)': {serving: 175, cup: 210}
    '^MR|: (macaroni cheese|lasagne|curry|chilli,|casserole|shepherd|kedgeree)': {serving: 350, cup: 240}
    '^DR': {serving: 200, cup: 220}
    '^D[FGB].*(boiled|steamed|roasted|microwaved)': {serving: 80}
    '^(M[AC]|J[AC]).*(grilled|roasted|baked|fried|stewed|steamed)': {serving: 130}
    '^G': {handful: 30}

# Where USDA's usual portion is not what people mean: a cup of a main course, or a scoop that fills a cup. The first
# pattern that fits gives the portions that lead. These are a model's estimates too.
corrected_portions:
  '^pasta mixed.*: lasagna': {serving: 290, bowl: 290, plate: 340}
  ': (orange chicken|general tso|sesame chicken|sweet and sour (chicken|pork))': {serving: 260}
  ': burrito bowl': {bowl: 400, whole: 400}
  '^(meat|poultry|seafood) mixed dishes: .*(curry|stew|chili|stroganoff|casserole|rice|noodles|shepherd|gumbo)': &main
    {serving: 340, bowl: 340, plate: 380}
  '^(pasta mixed|macaroni and cheese)[^:]*: (?!.*salad)|^fried rice.*(mein|thai|fun)|^stir-fry': *main
  '^.{4,}: (biryani|paella|jambalaya|(vegetable|lentil) curry|bibimbap|palak)': *main
  '^(rice|rice mixed dishes|pasta, noodles, cooked grains):|^fried rice': {serving: 180}
  ': soup, pho': {bowl: 550}
  '^soups, |^ramen.*: soup': {bowl: 320}
  '^ready-to-eat cereal[^:]*: (?!.*granola)': {bowl: 42}
  '^ice cream.*: (light )?(ice cream|gelato|frozen yogurt)(,|$)|: (sorbet|sherbet, all flavors)$': {serving: 130, scoop: 65}
  '^cakes and pies: cake': {slice: 100}
  '^cakes and pies: cheesecake': {slice: 115}
  '^cookies.*: cookie(?!.*brownie)(, chocolate chip)?$': {medium: 30}
  '^(tea: tea, hot|coffee: coffee(, brewed|, instant.*, recon|, decaffeinated$|$))': {mug: 300}
  '^smoothies': {glass: 270, small: 300, medium: 450, large: 600, bottle: 270}
  '^deli and cured.*: (?!club).*sandwich on white': {medium: 150}
  '^french fries.*: potato, french fries': {serving: 115, small: 75, medium: 115, large: 155}
  '^.{4,}: garlic bread': {slice: 39, piece: 39}
  '^.{4,}: (rice|popcorn) cake$': {cake: 9}
  ': mozzarella sticks': {stick: 28}
  '^.{4,}: celery, raw': {stick: 40}
  '^cold cuts.*: salami': {serving: 30, slice: 9}
  ': mixed salad greens': {serving: 60, bowl: 80}
  ': risotto': *main
  '^protein and nutritional powders.*whey': {scoop: 30}
  '^nutrition bars.*high protein': {bar: 55}
  ': quesadilla': {whole: 180}
  ': cookie, chocolate sandwich$': {cookie: 11.5}
  '^nuts and seeds: (sunflower|pumpkin|pistachio)': {serving: 28, cup: 130}  # USDA's cup has their shells.
  ': bread, french or vienna$': {baguette: 250, slice: 35}
  ': bread, sour dough': {slice: 45}
  '^pizza: .*restaurant or fast food$': {slice: 105}
  ': sports drink': {bottle: 590}
  '^cakes and pies: (crisp|cobbler)': {serving: 150, bowl: 170}
  ': egg, benedict': {serving: 310}
  ': caramel and biscuit fingers|covered caramel and biscuit': {bar: 50, finger: 25}
  ': (kofta|chicken satay)': {serving: 150, piece: 40}
  ': (nut roast|lentil and nut roast)': {serving: 130, slice: 130}
  ': curry, bombay potato': {serving: 200}
  ': prawn crackers': {serving: 30, cracker: 3}
  ': chicken kiev$': {piece: 140}
  ': tiramisu': {piece: 120}
  ': fish, anchovy': {fillet: 4}
  ': passion fruit, raw': {whole: 18}
  '^burritos and tacos: burrito, ': {medium: 300}
  '^deli and cured.*: club sandwich on white': {medium: 240}
  ': nutritional drink or shake, high protein': {bottle: 340}
  '^.{4,}: (broccoli|cauliflower|cabbage, (green|red)|eggplant|green beans|snowpeas|asparagus), raw': {serving: 80}
  ': curry, (spinach|cauliflower) and potato': {serving: 220}
  ': wonton, dumpling': {dumpling: 30}
  '^shellfish: mussels': {serving: 85, mussel: 8}
  '^MR.*with rice': {serving: 420}
  ': graham crackers(, reduced fat)?$': {cracker: 14}
  '^.{4,}: (clementine|tangerine), raw': {whole: 75}
  ': hot chocolate / cocoa': {mug: 300, small: 250, medium: 400, large: 520}
  '^turkey, duck.*: turkey$': {serving: 120, slice: 40}
  '^cold cuts.*: pepperoni': {serving: 28, piece: 2}
  '^gelatins.*: gelatin dessert': {serving: 120, piece: 120}
  '^olives.*: pickles': {medium: 65}
  '^.{4,}: pakora$': {piece: 35}
  ': (cobb salad|taco or tostada salad)': {serving: 320, bowl: 320}
  ': chicken/turkey pasties': {pasty: 140}
  ': tarts, custard': {piece: 85}
  ': bounty bar': {bar: 57}
  ': chocolate covered bar with|: topic/snickers': {bar: 48}
  ': chocolate candy, peanut butter filled': {piece: 21}
  ': fish, salmon, canned': {serving: 85, can: 170}
  ': nuts, walnuts, english': {serving: 28, piece: 2}
  ': biscuits, oat based, chocolate': {biscuit: 19}
  ': mars bar': {bar: 51}
  ': tortilla, flour$': {medium: 50}
  ': ice cream bars/choc ices, chocolate': {piece: 80}
  ': chocolate covered wafer': {bar: 42, finger: 10.5}
  ': (creme egg)': {egg: 40}
  ': salami snack': {stick: 23}
  '^cheese: cheese, gouda or edam': {piece: 20}
  ': fruit salad, homemade': {serving: 140, bowl: 200, cup: 175, container: 150}

# Household measures by class of food, for any row that lacks them.
household_portions:
  '^(soft|diet soft|other diet|fruit) drinks|^flavored or carb|energy drinks|^enhanced water|: (tea, (iced|kombucha)|coconut water|hard )':
    {can: 340, bottle: 500}
  '^(tap|bottled) water': {bottle: 500}
  '^(citrus|apple|other fruit|vegetable) juice|^flavored milk|^milk shakes': {bottle: 330, carton: 200, container: 200}
  ': (liqueur|brandy|whiskey|scotch|rum|gin|vodka|tequila)(,|$)': {glass: 55}
  '^liquor and cocktails': {glass: 200, can: 250}
  '^wine': {small glass: 125, large glass: 250, small: 125, large: 250}
  '^QE': {small glass: 125, large glass: 250}
  '^coffee: coffee, espresso': {shot: 30}
  '^cheese:': {serving: 30, slice: 22, piece: 30, cube: 8, handful: 30}
  '^cottage': {container: 225}
  '^yogurt|^plant-based yogurt|: yogurt,': {bowl: 200}
  '^(pudding|gelatins.*gelatin)': {container: 120, bowl: 200}
  '^oatmeal': {packet: 180, container: 220}
  '^pancakes.*: pancakes': {stack: 180}
  '^(strawberries|blueberries|grapes)|: (cherries|raspberries|blackberries), raw': {punnet: 200, bowl: 150, berry: 2}
  '^dried fruits': {box: 28, packet: 30}
  '^nuts and seeds: (?!.*(butter|paste|tahini))|: beef jerky': {bag: 40, piece: 10}
  '^(potato chips|tortilla, corn|pretzels|popcorn|crackers)': {bag: 30, bowl: 45}
  '^crackers': {handful: 25}
  '^candy': {handful: 35, bag: 45, piece: 10}
  'maltesers|smartie|pastilles|fruit gums|: (sweets|toffees|liquorice|marshmallows|peppermints)': {handful: 35, piece: 4}
  ': chocolate, (fancy|dark, with)|: truffles': {piece: 12}
  ': chocolate, (milk|plain|white)': {piece: 6}
  'broilers or fryers.*roasted|: chicken(, (rotisserie|baked|grilled).*)?$|^M[AC](?!.*(leg q|drumst|wing)).*roast':
    {serving: 120, slice: 35}
  ': fish, salmon, smoked|: salmon, smoked': {slice: 25, packet: 100}
  '^fish: ': {fillet: 120}
  '^J.*(grilled|baked|steamed|poached)|: salmon, (farmed|wild).*(baked|grilled|steamed)': {fillet: 130, serving: 130}
  ': seafood sticks': {stick: 16}
  '^fish: .*(sardines|mackerel), canned|: (sardines|mackerel), canned': {can: 95}
  ': (tuna|salmon), .*canned|: fish, salmon, canned': {can: 110, cup: 150}
  ': (pork, )?ribs$': {rack: 500, rib: 40}
  '^(beef, excludes|pork|lamb|ground beef|turkey, duck)': {serving: 120}
  '^protein and nutritional powders': {scoop: 30}
  '^.{4,}: corn, (cooked|fresh)': {ear: 100}
  "on the cob": {cob: 125}
  '^pizza: ': {whole: 550}
  '^mashed potatoes|^rice:|^coleslaw': {scoop: 90}
  '^(coleslaw|french fries|rice|macaroni and|mashed)': {side: 120}
  '^rice:': {pouch: 250}
  '^(corn|string beans|carrots|other starchy)[^:]*: .*(canned|cooked)': {can: 200}
  ': (peach|pear|pineapple|fruit cocktail), canned': {can: 400}
  '^cakes and pies|: (crumble|trifle|tiramisu)': {bowl: 170}
  'stewed with(out)? sugar': {serving: 140, bowl: 170}
  ': frankfurter$': {sausage: 47}
  '^grapes': {bunch: 170}
  'broilers or fryers, meat only, roasted|: chicken, rotisserie': {whole: 800}
  'arugula|watercress|: chard': {handful: 20}
  '^shellfish': {handful: 60}
  '^sausages': {patty: 35}
  '^cream and cream': {container: 15, dash: 15}
  '^milk|^plant-based milk|: milk, ': {dash: 20, carton: 245}
  '^(PC|fruit drinks)': {carton: 250}
  ': (popcorn, |biscuits, cheese)': {bag: 30, handful: 15}
  ': duck, crispy': {serving: 150}
  ': (.*salad|coleslaw)': {serving: 150}
  ': (risotto|pilau|kedgeree|moussaka|spaghetti bolognese|chow mein|biryani|pasta with|stew,|.*pasta bake)':
    {serving: 350, bowl: 350, plate: 380, cup: 220}
  '^D[FGB].*(boiled|steamed|roasted|microwaved|fried|grilled|baked|canned)': {serving: 80, cup: 150}
  ': (cod|haddock|plaice), in breadcrumbs': {fillet: 125}
  ': (prawn crackers)': {handful: 15, bag: 70}
  ': (sesame prawn toast|profiteroles)': {piece: 30}
  ': chicken breast/steak, coated': {piece: 110}
  ': (hot cross buns|cheese and onion rolls|potato products)': {piece: 65}
  ': (pasty|chicken/turkey pasties)': {pasty: 150}
  ': ham, gammon|: kippers': {serving: 140, slice: 45}
  ': (mackerel, flesh only, smoked)': {fillet: 75}
  ': (nut roast|stuffing, sage)': {serving: 100, slice: 100, ball: 30}
