# names and loads are regular expressions for whole words, as in allergens.yaml. No clinician has reviewed this table.
knee:
  names: knee|kneecap|acl|mcl|pcl|menisc\w+|patell\w+
  loads: squat(ting)?|lunge|jump(ing)?|burpee|running|jog(ging)?|sprint|(a|long|easy|tempo) run|leg (press|extension)|step.up|plyometric
  gentler: glute bridges, easy cycling or swimming
back:
  names: back|backache|spine|spinal|lumbar|sciatica?|dis[ck]
  loads: dead ?lift|(back|barbell) squat|(bent.over|barbell) row|sit.?up|crunch|russian twist|kettlebell swing|leg raise
  gentler: walking, bird dogs or glute bridges
shoulder:
  names: shoulder|rotator cuff|ac joint
  loads: (overhead|shoulder|military|bench) press|push.?up|press.up|pull.?up|chin.?up|dip|upright row|lateral raise|snatch|handstand|burpee
  gentler: light band rows with your elbows low
ankle:
  names: ankle|achilles
  loads: jump(ing)?|running|jog(ging)?|sprint|(a|long|easy|tempo) run|burpee|lunge|calf raise|plyometric
  gentler: easy cycling or swimming
hip:
  names: hip|groin
  loads: squat(ting)?|lunge|running|sprint|jump(ing)?|leg press|pigeon pose
  gentler: walking in water or easy cycling
wrist:
  names: wrist|carpal tunnel|tfcc
  loads: push.?up|press.up|(?<!forearm )plank|burpee|handstand|front squat|bench press|mountain climber|downward dog
  gentler: forearm planks or leg exercises
elbow:
  names: elbow|epicondylitis
  loads: pull.?up|chin.?up|dip|(biceps?|barbell|hammer) curl|triceps? extension|skull ?crusher|push.?up|bench press
  gentler: leg exercises or walking
neck:
  names: neck|whiplash|cervical
  loads: headstand|shoulder stand|sit.?up|crunch|shrug|(overhead|shoulder|military) press|back squat
  gentler: walking, or dead bugs with your head resting
