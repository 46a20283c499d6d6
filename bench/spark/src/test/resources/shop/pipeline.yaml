name: shop
timezone: Asia/Shanghai
first-day: 2024-02-28
run-at: "02:00"
steps:
  orders:  {job: ingest, in: "landing/orders/{day}", schema: order.avsc, max-rejects: 1}
  shops:   {job: ingest, in: landing/shops.csv}
  named:   {job: join, left: orders, right: shops, on: shop, type: left}
  by-shop: {job: aggregate, in: orders, group-by: shop, select: "shop, sum(unitPrice) as total, min(due) as first_due"}
  prices:  {job: history, in: orders, key: id, select: "id, unitPrice"}
