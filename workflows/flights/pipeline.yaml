# Each day's longest delays out of New York, on flights to the West Coast's time zone.
name: flights
timezone: America/New_York
first-day: 2013-01-01
run-at: "02:00"
params:
  landing: landing

steps:
  airlines: {job: ingest, in: "{landing}/airlines.csv", schema: airline.avsc, check: unique(carrier)}
  planes:   {job: ingest, in: "{landing}/planes.csv", schema: plane.avsc, null-text: NA}
  fleet:    {job: hbase-load, in: planes, key: tailnum, table: flights_fleet}
  pacific:
    job: ingest
    in: "{landing}/airports.csv"
    schema: airport.avsc
    null-text: NA
    where: tzone = 'America/Los_Angeles'

  flights:  {job: ingest, in: "{landing}/flights/{day}", schema: flight.avsc, null-text: NA}
  named:    {job: join, left: flights, right: airlines, on: carrier, type: left, strategy: map}
  equipped: {job: join, left: named, right: fleet, on: tailnum, type: left, strategy: hbase, right-prefix: plane_}
  westward: {job: join, left: equipped, right: pacific, on: dest=faa, type: left-semi, strategy: semi}
  worst:
    job: sort
    in: westward
    group-by: origin
    order-by: dep_delay desc
    top: 10
    rank: place
    select: origin, place, dep_delay, dest, name as airline, flight, model, seats
