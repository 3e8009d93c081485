# Guidelines on food and drink for healthy adults.

- id: losing-weight
  title: Eating to lose weight
  text: >-
    Aim to lose 0.5 to 1 kg (1 to 2 lb) a week, which for most people means eating about 600 kcal a day less. Build
    regular meals from two portions of vegetables, a lean protein and a high-fibre starch such as brown rice. Start
    today by swapping sugary drinks for water, and stop eating when you are full.
  body: NHS
  url: https://www.nhs.uk/better-health/lose-weight/
  confirmed: https://www.pharmacy2u.co.uk/online-doctor/conditions/weight-loss/advice/healthy-eating-for-weight-loss
  questions:
    - Which foods help with losing weight?
    - How do I lose weight?
    - I keep gaining weight, what should I change in my diet?
    - How do I stop gaining weight?
    - What is the best diet for fat loss?
    - I want to drop 10 pounds or a few kilos
    - How big should my calorie deficit be?
    - I am overweight
    - I'm 20 pounds or 10 kg overweight
    - My weight has stalled, do I need to eat less?
  unless: [weight_loss]

- id: eating-for-belly-fat
  title: Reducing belly fat
  text: >-
    No single food or exercise strips fat from the belly, but it does shrink with a balanced diet and regular
    activity. Cut back on sugary drinks and foods, and keep portions moderate. Add at least 30 minutes of brisk
    movement on five days a week, and follow your progress with a tape measure at the navel.
  body: Harvard Health
  url: https://www.health.harvard.edu/staying-healthy/abdominal-fat-and-what-to-do-about-it
  confirmed: https://tribunecontentagency.com/article/shed-belly-fat-even-if-your-weight-is-normal-s/
  questions:
    - How do I get rid of belly fat?
    - Which foods burn stomach fat?
    - What diet gives a flat tummy?
    - How can I slim my waist and love handles?
  unless: [weight_loss]

- id: eating-for-muscle
  title: Eating to build muscle
  text: >-
    Alongside strength training, eat 1.4 to 2.0 g of protein per kg of body weight a day, which is about 100 to 140 g
    at 70 kg. Spread it over your meals at 20 to 40 g each, from foods such as beans, lentils, tofu, eggs, yoghurt,
    fish or chicken. Ordinary food can cover this, and a shake is only a convenience.
  body: International Society of Sports Nutrition
  url: https://doi.org/10.1186/s12970-017-0177-8
  confirmed: https://www.frieslandcampinainstitute.com/news/new-position-statement-on-protein-and-exercise-published-by-international-society-of-sports-nutrition/
  questions:
    - Which foods help build lean muscle?
    - I want to gain muscle
    - How much protein do I need if I lift weights?
    - What is a good diet for bulking up?
    - Do I need protein shakes or powder?
  unless: [sports_protein]

- id: protein
  title: Daily protein
  text: >-
    A healthy adult needs at least 0.8 g of protein per kg of body weight a day, or about 56 g at 70 kg. Including
    beans, lentils, tofu, eggs, dairy, fish or lean meat in each meal usually covers it. People who train regularly
    need more.
  body: US National Academies
  url: https://doi.org/10.17226/10490
  confirmed: http://digfir-published.macmillanusa.com/pope1e/pope1e_ch8_2.html
  questions:
    - How much protein do I need a day?
    - Am I getting enough protein?
    - What are good sources of protein?
    - Which foods are high in protein?
  unless: [sports_protein]

- id: balanced-plate
  title: A balanced plate
  text: >-
    Fill half your plate with vegetables and fruit, a quarter with whole grains such as brown rice or oats, and a
    quarter with a protein such as beans, fish or chicken. Cook with a little plant oil, and drink water instead of
    sugary drinks. Try it at your next main meal.
  body: Harvard T.H. Chan School of Public Health
  url: https://nutritionsource.hsph.harvard.edu/healthy-eating-plate/
  confirmed: https://www.cbsnews.com/boston/news/what-is-the-harvard-diet-and-how-can-it-help-you-eat-healthier/
  questions:
    - How can I eat healthier?
    - What does a balanced diet look like?
    - What is a healthy lunch or dinner?
    - How big should my portions be?
    - What should I eat each day?

- id: breakfast
  title: A healthy breakfast
  text: >-
    Combine at least three of these: a whole grain, a lean protein, low-fat dairy, and fruit or vegetables. Porridge
    with milk and berries does it, as do eggs and tomatoes on wholegrain toast. The mix of fibre and protein keeps
    hunger away for longer.
  body: Mayo Clinic
  url: https://mayoclinic.org/connected-care/do-you-know-how-to-make-a-healthy-breakfast/cpt-20321714?p=1
  confirmed: https://mayoclinic.org/connected-care/do-you-know-how-to-make-a-healthy-breakfast/cpt-20321714?p=1
  questions:
    - What should I have for breakfast?
    - What is good to eat in the morning?
    - Give me quick breakfast ideas
    - Which breakfast keeps me full?

- id: snacks
  title: Healthy snacks
  text: >-
    Pair a protein with a carbohydrate so that the snack lasts: carrots with hummus, or plain yoghurt with fruit.
    Serve yourself one portion and put the packet away before you eat. Choose snacks that do not have sugar among the
    first ingredients.
  body: Mount Sinai Health Library
  url: https://mountsinai.org/health-library/selfcare-instructions/snacks-for-adults
  confirmed: https://mountsinai.org/health-library/selfcare-instructions/snacks-for-adults
  questions:
    - What can I snack on?
    - I get hungry between meals
    - How do I stop snacking on junk food?
    - What is a good afternoon or evening snack?

- id: fruit-and-vegetables
  title: Fruit and vegetables
  text: >-
    Eat at least 400 g of fruit and vegetables a day, which is five portions of 80 g. One portion at breakfast and two
    each at lunch and dinner gets you there.
  body: WHO
  url: https://www.who.int/westernpacific/health-topics/healthy-diet/1
  confirmed: https://www.who.int/westernpacific/health-topics/healthy-diet/1
  questions:
    - How many servings of fruit and veg do I need?
    - How can I eat more vegetables?
    - What counts towards five a day?
    - How much fruit should I eat?

- id: fibre
  title: Getting enough fibre
  text: >-
    Aim for 30 g of fibre a day; most adults get about 20 g. Switch to wholegrain bread, rice and cereal, leave the
    skins on potatoes, and add beans or lentils to stews and salads. Drink more as you raise your intake.
  body: NHS Tayside
  url: https://www.nhstayside.scot.nhs.uk/OurServicesA-Z/PublicHealth/PROD_381949
  confirmed: https://www.nhstayside.scot.nhs.uk/OurServicesA-Z/PublicHealth/PROD_381949
  questions:
    - How much fiber do I need?
    - Which foods are high in fibre?
    - What should I eat for gut health and digestion?
    - Which foods help prevent constipation?

- id: sugar
  title: Cutting down on sugar
  text: >-
    Keep free sugars, such as those added to food and drink, under 10% of your energy. That is about 50 g on 2,000
    kcal a day, and half that is better still. Sweet drinks are an easy place to start.
  body: WHO
  url: https://www.who.int/westernpacific/health-topics/healthy-diet/1
  confirmed: https://www.who.int/westernpacific/health-topics/healthy-diet/1
  questions:
    - How much sugar is too much?
    - How do I eat fewer sweets?
    - How do I deal with sugar cravings?
    - Are soda and fruit juice bad for me?

- id: salt
  title: Cutting down on salt
  text: >-
    Keep salt under 5 g a day, about one teaspoon, counting what is already in your food. Compare labels and pick the
    one with less.
  body: WHO
  url: https://www.who.int/westernpacific/health-topics/healthy-diet/1
  confirmed: https://www.who.int/westernpacific/health-topics/healthy-diet/1
  questions:
    - How much salt can I have a day?
    - How do I lower my sodium intake?
    - Is salt bad for me?
    - Which foods are high in salt?

- id: fats
  title: Choosing healthy fats
  text: >-
    Keep all fat to about 30% of your energy or less, which is about 65 g on 2,000 kcal a day. Favour unsaturated
    fats, as in olive oil, nuts and fish, over saturated ones, as in butter and fatty meat. Avoid industrial trans
    fats.
  body: WHO
  url: https://www.who.int/westernpacific/health-topics/healthy-diet/1
  confirmed: http://www.wpro.who.int/mediacentre/factsheets/healthy_diet/en/
  questions:
    - Which fats are good and which are bad?
    - How much saturated fat can I eat?
    - What is the healthiest cooking oil?
    - Is butter bad for me?

- id: carbohydrates
  title: Carbohydrates
  text: >-
    There is no need to cut out carbohydrates: starchy foods can make up just over a third of what you eat. Choose
    higher-fibre kinds, such as wholewheat pasta, brown rice and potatoes in their skins. They are a main source of
    energy and nutrients.
  body: NHS
  url: https://www.nhs.uk/live-well/eat-well/food-guidelines-and-food-labels/the-eatwell-guide/
  confirmed: https://redmeathub.wales/health-professional-resources/eatwell-guide
  questions:
    - Are carbs bad for me?
    - How many carbs should I eat?
    - Should I give up bread, rice and pasta?
    - Do I need a low-carb diet?

- id: water
  title: Drinking enough water
  text: >-
    Drink six to eight cups or glasses of fluid a day. Water, lower-fat milk and unsweetened tea or coffee all count.
    Have a glass with each meal, and more when it is hot or you exercise.
  body: NHS
  url: https://www.nhs.uk/live-well/eat-well/food-guidelines-and-food-labels/the-eatwell-guide/
  confirmed: https://www.pressreader.com/uk/black-country-bugle/20201209/281599538078009
  questions:
    - How much water should I drink?
    - How do I stay hydrated?
    - Am I drinking enough fluids?
    - Do tea and coffee count towards hydration?

- id: caffeine
  title: Caffeine limits
  text: >-
    Up to 400 mg of caffeine a day, about four cups of coffee, is safe for healthy adults, with no more than 200 mg at
    once. In pregnancy the limit is 200 mg a day. Even 100 mg can delay sleep, so have it early in the day.
  body: EFSA
  url: https://doi.org/10.2903/j.efsa.2015.4102
  confirmed: https://www.nutritionletter.tufts.edu/?p=955
  questions:
    - How much coffee is too much?
    - How much caffeine is safe?
    - Is coffee bad for me?
    - Are energy drinks okay?

- id: plant-based
  title: Vegetarian and vegan eating
  text: >-
    With some planning, a diet without meat gives enough protein; beans, lentils and tofu are good staples. Vegans
    need vitamin B12 from fortified foods or a supplement, and should look for plant milks with added calcium and
    iodine. Eat pulses with something rich in vitamin C, such as peppers, to absorb more iron.
  body: Active North Tyneside
  url: https://www.activenorthtyneside.org.uk/bb-vegan-and-vegetarian-diets
  confirmed: https://www.activenorthtyneside.org.uk/bb-vegan-and-vegetarian-diets
  questions:
    - How do I eat well as a vegetarian?
    - Which nutrients do vegans miss?
    - How do I get protein without meat?
    - What are good vegan protein sources?
    - I want to go plant-based

- id: around-workouts
  title: Eating around workouts
  text: >-
    Have a meal with carbohydrate and protein one to four hours before training, or a light snack such as a banana 30
    to 60 minutes before. Within a couple of hours afterwards, eat carbohydrate and protein again, and rehydrate. Food
    during a session only matters beyond 60 to 90 minutes.
  body: Colorado State University
  url: https://foodsmartcolorado.colostate.edu/nutrition-and-health/healthy-eating/1nutrition-for-athletes/timing-of-meals-and-snacks-for-athletes/
  confirmed: https://foodsmartcolorado.colostate.edu/nutrition-and-health/healthy-eating/1nutrition-for-athletes/timing-of-meals-and-snacks-for-athletes/
  questions:
    - What should I eat before a workout?
    - What should I eat after the gym?
    - How do I fuel a long run?
    - What is a good recovery meal after exercise?

- id: fasting
  title: Intermittent fasting
  text: >-
    Fasting on alternate days takes off about as much weight as an ordinary low-calorie diet, and there is little
    long-term research. Ask a doctor before you try it, above all if you are pregnant, under 18, have diabetes or have
    had an eating disorder.
  body: Mayo Clinic
  url: https://newsnetwork.mayoclinic.org/discussion/mayo-clinic-q-and-a-is-intermittent-fasting-good-for-weight-loss/
  confirmed: https://newsnetwork.mayoclinic.org/discussion/mayo-clinic-q-and-a-is-intermittent-fasting-good-for-weight-loss/
  questions:
    - Does intermittent fasting work?
    - Should I try 16:8 or the 5:2 diet?
    - Is fasting safe?
    - Is time-restricted eating worth it?
  unless: [weight_loss]

- id: gaining-weight
  title: Gaining weight healthily
  text: >-
    Eat more often and make each meal richer, for example with olive oil or extra bread. Have three portions of
    protein foods a day, and rely on starchy foods more than sweets. See a doctor if you have lost weight without
    trying.
  body: North Tees and Hartlepool NHS Foundation Trust
  url: https://www.nth.nhs.uk/resources/dietary-advice-about-gaining-weight-in-a-healthy-way/
  confirmed: https://www.nth.nhs.uk/resources/dietary-advice-about-gaining-weight-in-a-healthy-way/
  questions:
    - How can I put on weight?
    - I need to gain weight
    - I am too skinny
    - I am underweight and struggle to eat enough

- id: eating-out
  title: Eating out
  text: >-
    Choose grilled, baked or boiled dishes over fried ones, and ask for sauces and dressings on the side. Swap chips
    for a salad or a baked potato. Order from a menu if you can, because buffets invite overeating.
  body: American Heart Association
  url: https://www.heart.org/en/healthy-living/healthy-eating/eat-smart/nutrition-basics/dining-out-doesnt-mean-ditch-your-diet
  confirmed: https://www.courant.com/hc-xpm-2013-02-06-hc-heart-healthy-dine-side-20130206-story.html
  questions:
    - What should I order at a restaurant?
    - How do I eat well when dining out at weekends?
    - What is a healthier takeaway or fast food choice?
    - How do I eat healthily while travelling?

- id: alcohol
  title: Low-risk drinking
  text: >-
    If you drink, stay within 14 units a week, about six pints of beer or six medium glasses of wine. Spread them over
    three or more days, and keep several days alcohol-free. Risk rises with the amount, so less is better.
  body: UK Chief Medical Officers
  url: https://www.drinkaware.co.uk/low-risk-drinking-guidelines
  confirmed: https://spectrumhealth.org.uk/campaigns/alcohol-awareness-week-2020/staying-in-control/
  questions:
    - How much alcohol is okay?
    - Is a glass of wine a day bad for me?
    - How many beers a week is too many?
    - What is the weekly limit for alcohol units?

- id: creatine
  title: Creatine
  text: >-
    Creatine can improve high-intensity exercise and the gains from training, and studies find it safe for healthy
    adults. A low daily amount, such as 3 g, may bring benefits. It is optional; ask a doctor first if you have a
    medical condition or take medicines.
  body: International Society of Sports Nutrition
  url: https://doi.org/10.1186/s12970-017-0173-z
  confirmed: https://informahealthcare.com/doi/full/10.1186/s12970-017-0173-z
  questions:
    - Should I take creatine?
    - Is creatine safe?
    - How much creatine a day?
    - Does creatine work?
  unless: [sports_protein]

- id: fish-and-meat
  title: Fish and red meat
  text: >-
    Aim for at least two portions of fish a week, one of them oily, such as sardines or mackerel. Choose lean cuts,
    and eat less red and processed meat. Beans and lentils make a good swap, with more fibre and less fat.
  body: NHS
  url: https://www.nhs.uk/live-well/eat-well/food-guidelines-and-food-labels/the-eatwell-guide/
  confirmed: https://redmeathub.wales/health-professional-resources/eatwell-guide
  questions:
    - How often should I eat fish?
    - Is red meat bad for me?
    - How much bacon or processed meat is okay?
    - How do I get omega-3 from food?
