# A mobile operator's day: who used most in each city, on which plan, and who came back.
name: telecom
timezone: Asia/Shanghai
first-day: 2024-06-01
run-at: "02:00"
params:
  landing: landing
  schemas: ../../schemas/telecom

steps:
  # These do not depend on {day}, so they are built once.
  cities:      {job: ingest, in: "{landing}/cities.txt", schema: "{schemas}/city.avsc", delimiter: "|"}
  campaign:    {job: ingest, in: "{landing}/campaign.txt", schema: "{schemas}/campaign.avsc", delimiter: "|"}
  subscribers: {job: ingest, in: "{landing}/subscribers.txt", schema: "{schemas}/subscriber.avsc", delimiter: "|"}
  profiles:    {job: hbase-load, in: subscribers, key: subscriber, table: telecom_profiles}

  # Each day brings its sessions, and a snapshot of everyone's plan.
  usage:
    job: ingest
    in: "{landing}/usage/{day}"
    schema: "{schemas}/usage.avsc"
    delimiter: "|"
    timezone: Asia/Shanghai
    check: ["every(flow >= 0)", "warn: rows >= 0.5 * previous_rows"]
  plans:    {job: ingest, in: "{landing}/plans/{day}", schema: "{schemas}/plan.avsc", delimiter: "|"}
  versions: {job: history, in: plans, key: subscriber}

  # Retention: of those who were active one and seven days ago, who is active today?
  active:
    job: aggregate
    in: usage
    group-by: subscriber
    select: subscriber, date '{day}' as day
  cohort_1: {job: join, left: active@-1, right: active, on: subscriber, type: left, strategy: semi}
  cohort_7: {job: join, left: active@-7, right: active, on: subscriber, type: left, strategy: semi}
  retention_1:
    job: aggregate
    in: cohort_1
    group-by: day
    select: &retention >
      day as cohort, count(*) as size, count(right_day) as returned,
      round(count(right_day) / count(*), 3) as rate
  retention_7: {job: aggregate, in: cohort_7, group-by: day, select: *retention}

  # A map join, an HBase lookup, a semi-join, a join to the plan of that day, and a secondary sort.
  located:  {job: join, left: usage, right: cities, on: city_id, strategy: map, check: "matched >= 0.8"}
  profiled:
    job: join
    left: located
    right: profiles
    on: subscriber
    type: left
    strategy: hbase
    select: "*, date '{day}' as day"
  targeted: {job: join, left: profiled, right: campaign, on: subscriber, type: left-semi, strategy: semi}
  priced:   {job: join, left: targeted, right: versions, on: subscriber, type: left, as-of: day}
  ranked:
    job: sort
    in: priced
    group-by: city
    order-by: flow desc
    top: 3
    rank: place
    select: city, place, subscriber, flow, network, segment, plan, fee
