# Exercise guidance for healthy adults. `confirmed` is the page whose text bears out an entry's figures.
- id: weekly-activity
  title: How much exercise you need
  text: >-
    Aim for 150 to 300 minutes of moderate activity a week, such as brisk walking, or 75 to 150 minutes of vigorous
    activity, or a mix. Half an hour on five days gets you there. Also do muscle-strengthening exercise regularly.
  body: World Health Organization
  url: https://www.who.int/publications/i/item/9789240015128
  confirmed: https://pmc.ncbi.nlm.nih.gov/articles/PMC7719906
  questions:
    - How much exercise do I need each week?
    - How often should I work out?
    - How many minutes of cardio should I do?
    - Is 30 minutes of exercise a day enough?
- id: starting-exercise
  title: Starting to exercise
  text: >-
    Pick something you like, such as walking, and begin with short, easy sessions, because small amounts add up.
    Build gradually towards 150 moderate minutes and two strength sessions a week. If you have been inactive and
    have health concerns, talk to a doctor first.
  body: Mayo Clinic
  url: https://www.mayoclinic.org/healthy-lifestyle/fitness/basics/fitness-basics/hlv-20049447
  confirmed: https://www.mayoclinic.org/healthy-lifestyle/fitness/basics/fitness-basics/hlv-20049447?p=%2Famp%2F%2C1
  questions:
    - I have never exercised, where do I begin?
    - How do I get back in shape after years off?
    - What is a good workout routine for a beginner?
    - I'm unfit and want to get more active
- id: building-muscle
  title: Building muscle and strength
  text: >-
    If you are new to lifting, train two or three days a week with a weight you can lift only 8 to 12 times.
    Do big movements that use several joints first, such as squats, presses and rows, and smaller ones after.
    After about six months of steady training, move to three or four days and vary the loads.
  body: American College of Sports Medicine
  url: https://doi.org/10.1249/MSS.0b013e3181915670
  confirmed: https://www.medscape.com/viewarticle/717047
  questions:
    - How should I train to gain muscle?
    - How do I start lifting weights?
    - How many reps should I do to get bigger and stronger?
    - What is a good strength routine at the gym?
- id: lifting-progression
  title: When to add weight
  text: >-
    Once you can do one or two repetitions more than your target, add 2 to 10% to the load. If you aim for 10 with
    40 kg and manage 12, try about 42 kg next time. Stay there until you beat the target again.
  body: American College of Sports Medicine
  url: https://doi.org/10.1249/MSS.0b013e3181915670
  confirmed: https://www.medscape.com/viewarticle/717047
  questions:
    - When should I increase the weight I lift?
    - How does progressive overload work?
    - How much weight should I add to the bar?
    - My lifts feel easy now, how do I progress?
- id: strength-results
  title: How soon strength training works
  text: >-
    Most people notice more strength and stamina within a few weeks. Two or three sessions a week of 20 to 30
    minutes are enough, if the weight tires the muscle by about the twelfth repetition.
  body: Mayo Clinic
  url: https://www.mayoclinic.org/healthy-lifestyle/fitness/in-depth/strength-training/art-20046670
  confirmed: http://www.mayoclinic.org/healthy-living/fitness/in-depth/strength-training/art-20046670?pg=2
  questions:
    - How long until I see results from lifting?
    - How long should a weights session last?
    - Can short workouts make me stronger?
    - I have little time for the gym, what is the minimum?
- id: exercise-for-fat-loss
  title: Exercise for losing fat
  text: >-
    Moderate activity for 150 to 250 minutes a week helps prevent weight gain but brings only modest loss. Larger
    losses go with more than 250 minutes, so build up to that gradually. Add strength training: it does little for
    the number on the scale, but it adds lean mass and helps you lose fat.
  body: American College of Sports Medicine
  url: https://doi.org/10.1249/MSS.0b013e3181949333
  confirmed: https://myhealthywaist.org/documentation-centre/appropriate-physical-activity-intervention-strategies-for-weight-loss-and-prevention-of-weight-regain-for-adults/
  unless: [weight_loss]
  questions:
    - What is the best exercise to lose weight?
    - Is cardio or lifting better for burning fat?
    - How much should I work out to slim down?
    - Can I lose weight by walking?
- id: belly-fat
  title: Belly fat
  text: >-
    Exercise shrinks the fat deep in your belly even when your weight stays the same. Be moderately active, as in a
    brisk walk, for at least 30 minutes on five or more days a week, and add strength training two or three times.
    Pair that with a balanced diet low in sugary foods and drinks.
  body: Harvard Health Publishing
  url: https://www.health.harvard.edu/staying-healthy/abdominal-fat-and-what-to-do-about-it
  confirmed: https://tribunecontentagency.com/article/shed-belly-fat-even-if-your-weight-is-normal-s/
  unless: [weight_loss]
  questions:
    - How do I get rid of belly fat?
    - Will crunches give me a flat stomach?
    - Can I burn fat from one part of my body?
    - How do I get visible abs?
- id: starting-to-run
  title: Starting to run
  text: >-
    Go out three times a week, with rest days between. In the first week, walk briskly for 5 minutes, then alternate
    1 minute of easy running with 90 seconds of walking for 20 minutes. Lengthen the running parts to reach 30
    minutes non-stop in about nine weeks, and repeat any week that felt too hard.
  body: NHS
  url: https://www.nhs.uk/better-health/get-active/get-running-with-couch-to-5k/
  confirmed: https://residentialsupport.qmul.ac.uk/get-up-and-go-couch-to-5k_137095
  questions:
    - I want to take up running as a complete beginner
    - How do I train for my first 5k?
    - How does Couch to 5K work?
    - I can't jog for more than a minute, how do I begin?
- id: running-further
  title: Running further safely
  text: >-
    Keep any one run within about 10% of your longest in the past 30 days: after 5 km, go no further than 5.5 km.
    In a study of 5,205 runners, bigger jumps went with more overuse injuries. That is a link and no guarantee, so
    ease off if something hurts.
  body: British Journal of Sports Medicine (Frandsen and others, 2025)
  url: https://bjsm.bmj.com/content/59/17/1203
  confirmed: https://www.sspc.physio/is-this-the-no-1-mistake-a-runner-makes
  questions:
    - How fast can I increase my running distance?
    - How do I avoid running injuries?
    - How much longer should my long run be?
    - How do I build up mileage safely?
    - How do I train for my first 10k?
    - I want to run a 10k or a half marathon in a few months
- id: warm-up
  title: Warming up and cooling down
  text: >-
    Warm up for up to 10 minutes with a light version of what you are about to do, rising gradually to your working
    pace. Afterwards, go gently for 5 to 10 minutes, or until your breathing is back to normal. That is also a good
    time for light stretching.
  body: University of Ottawa Heart Institute
  url: https://ottawaheart.ca/cardiac-rehabilitation-physical-activity-guide/warm-and-cool-down
  confirmed: https://ottawaheart.ca/cardiac-rehabilitation-physical-activity-guide/warm-and-cool-down
  questions:
    - How should I warm up before a workout?
    - Do I need to cool down after exercise?
    - How long should a warm-up be?
    - What is a good warm-up for a run?
- id: muscle-soreness
  title: Sore muscles after exercise
  text: >-
    Aching that appears a day or two after new or harder exercise is normal and soon passes. It happens less as your
    muscles adapt, so raise length and effort gradually. Pain that is severe, gets worse or does not pass is a
    reason to see a doctor.
  body: NHS
  url: https://www.nhs.uk/Livewell/fitness/Pages/why-do-I-feel-pain-after-exercise.aspx
  confirmed: http://www.nhs.uk/Livewell/fitness/Pages/why-do-I-feel-pain-after-exercise.aspx
  questions:
    - Why are my muscles so sore after working out?
    - My legs ache two days after the gym, is that normal?
    - What can I do about DOMS?
    - How do I avoid feeling stiff after exercise?
- id: rest-days
  title: Rest days
  text: >-
    Leave one full day before you work the same muscle group again. Two or three strength sessions a week are enough
    for most people, such as Monday, Wednesday and Friday. Mild soreness is normal, but sharp pain or sore, swollen
    joints mean you have done too much.
  body: Mayo Clinic
  url: https://www.mayoclinic.org/healthy-lifestyle/fitness/in-depth/strength-training/art-20046670
  confirmed: http://www.mayoclinic.org/healthy-living/fitness/in-depth/strength-training/art-20046670?pg=2
  questions:
    - How many rest days do I need?
    - Is it OK to lift weights every day?
    - How long should muscles recover between workouts?
    - Can I train the same muscles two days in a row?
- id: stretching
  title: Stretching
  text: >-
    Stretch the major muscle groups when they are warm, after exercise or a short warm-up, a few times a week.
    Hold each stretch for about 30 seconds, breathing freely and without bouncing. You should feel tension, never pain.
  body: Mayo Clinic
  url: https://www.mayoclinic.org/healthy-lifestyle/fitness/basics/stretching-and-flexibility/hlv-20049447
  confirmed: http://www.mayoclinic.org/healthy-living/fitness/basics/stretching-and-flexibility/hlv-20049447
  questions:
    - How do I become more flexible?
    - Should I stretch before or after exercise?
    - How long should I hold a stretch?
    - How do I loosen tight hamstrings and hips?
- id: daily-steps
  title: Daily steps
  text: >-
    About 7,000 steps a day is a good target: in pooled studies it went with nearly the same benefit as 10,000.
    Even 4,000 went with better health than 2,000. Check your usual count and add a short daily walk to it.
  body: The Lancet Public Health (2025 review)
  url: https://doi.org/10.1016/S2468-2667(25)00164-1
  confirmed: https://particle.news/story/meta-analysis-finds-7000-daily-steps-lower-mortality-and-disease-risks
  questions:
    - How many steps a day should I take?
    - Do I really need 10,000 steps?
    - How much should I walk each day?
    - What is a good step goal?
- id: sitting-less
  title: Sitting less
  text: >-
    Long hours of sitting are linked with poorer health, so break them up. Set a reminder to get up every 30
    minutes, walk during phone calls and breaks, and take the stairs.
  body: NHS
  url: https://www.nhs.uk/live-well/exercise/why-sitting-too-much-is-bad-for-us/
  confirmed: https://www.bewell.co.ke/sw/content/why-we-should-sit-less
  questions:
    - I sit at a desk all day, what can I do?
    - Is sitting too much bad for me?
    - How often should I get up from my chair?
    - How do I stay active with an office job?
- id: home-workout
  title: Training at home
  text: >-
    Your own body weight is enough to start: try push-ups against a wall, a table or the floor, curl-ups, leg lifts
    and heel raises. On two or more days a week, do at least one slow set of 8 to 12 for each major muscle group.
    Choose a version, or add a band, that makes the last repetition hard.
  body: University of Minnesota Extension
  url: https://extension.umn.edu/node/26706
  confirmed: https://extension.umn.edu/node/26706
  questions:
    - How can I work out at home with no equipment?
    - Can I get strong without a gym?
    - What is a simple bodyweight routine?
    - What exercises can I do in a hotel room?
- id: exercise-intensity
  title: How hard to exercise
  text: >-
    Use your breath as the gauge. If you can talk but not sing, the effort is moderate, as in a brisk walk. If you
    manage only a few words between breaths, it is vigorous, as in running.
  body: US Centers for Disease Control and Prevention
  url: https://www.cdc.gov/physical-activity-basics/measuring/index.html
  confirmed: https://indianexpress.com/article/lifestyle/fitness/heres-an-easy-way-to-track-exercise-intensity-without-any-fitness-trackers-7898105/
  questions:
    - How hard should I be exercising?
    - What counts as moderate or vigorous exercise?
    - How do I know if I am working hard enough?
    - What is the talk test?
- id: older-adults
  title: Exercise from age 65
  text: >-
    Aim for at least 150 moderate minutes a week and muscle strengthening on two or more days. On three or more
    days, include activity that trains balance and everyday strength, which lowers the risk of falls. Start gently
    and build up as you are able.
  body: World Health Organization
  url: https://www.who.int/publications/i/item/9789240015128
  confirmed: https://bjsm.bmj.com/content/54/24/1451.responses
  questions:
    - What exercise is best for seniors?
    - I'm 70, how should I keep fit?
    - How can I improve my balance and prevent falls?
    - How much activity do older people need?
- id: sore-knees
  title: Exercise with sore knees
  text: >-
    If a knee aches without an injury, ease off for a day or two, but keep bending it gently and walk as you are
    able. Then use it more, returning to exercise as the pain settles and full movement comes back. Get prompt
    medical advice if it locks, gives way, cannot take your weight, or is hot or badly swollen.
  body: East Lancashire Hospitals NHS Trust
  url: https://elht.nhs.uk/services/integrated-msk-pain-and-rheumatology-service/how-access-our-service/knee-pain-not-caused-accident-or-injury
  confirmed: https://elht.nhs.uk/services/integrated-msk-pain-and-rheumatology-service/how-access-our-service/knee-pain-not-caused-accident-or-injury
  questions:
    - Can I exercise with bad knees?
    - My knees hurt after squats or stairs
    - Should I rest a sore knee or keep moving?
    - My knee aches after running
- id: sore-back
  title: Staying active with a sore back
  text: >-
    Most back pain settles within six weeks, and gentle movement and regular short walks help. Skip exercises that
    make it worse, and see a doctor or physiotherapist if it lasts longer. Get emergency care for numbness around
    the genitals or bottom, trouble with bladder or bowel control, or new pain down both legs.
  body: NHS Borders
  url: https://nhsborders.scot.nhs.uk/patients-and-visitors/our-services/allied-health-professionals/physiotherapy/physiotherapy-msk-services/low-back-pain
  confirmed: https://nhsborders.scot.nhs.uk/patients-and-visitors/our-services/allied-health-professionals/physiotherapy/physiotherapy-msk-services/low-back-pain
  questions:
    - Can I exercise with lower back pain?
    - What helps a stiff, aching back?
    - Should I rest or move when my back hurts?
    - My back is sore after lifting
- id: exercise-in-heat
  title: Exercising in the heat
  text: >-
    Train early or late, start slowly, and wear loose, light clothes. Drink more water than usual, before you feel
    thirsty. If you feel faint or weak, stop and get somewhere cool, and get medical help at once for signs of heat
    illness such as confusion.
  body: US Centers for Disease Control and Prevention
  url: https://www.cdc.gov/heat-health/risk-factors/heat-and-athletes.html
  confirmed: https://www.medicalnewstoday.com/articles/232412
  questions:
    - Is it safe to run in hot weather?
    - How do I work out in the summer heat?
    - Should I exercise during a heatwave?
    - How do I avoid overheating when I train?
- id: doctor-before-exercise
  title: When to see a doctor first
  text: >-
    Most people can begin light or moderate exercise without a check-up. Ask a doctor first if you have heart or
    kidney disease, diabetes, high blood pressure or arthritis, or have recently had cancer treatment. Also get
    checked first for chest, jaw or arm discomfort, dizziness or fainting, breathlessness on slight effort, a racing
    heart or swollen ankles.
  body: Mayo Clinic
  url: https://www.mayoclinic.org/healthy-lifestyle/fitness/in-depth/exercise/art-20047414
  confirmed: https://www.mayoclinic.org/healthy-lifestyle/fitness/in-depth/exercise/art-20047414?pg=2
  questions:
    - Should I see a doctor before I start exercising?
    - Is it safe for me to work out with a health condition?
    - Do I need a check-up before joining a gym?
    - Who needs medical clearance to exercise?
