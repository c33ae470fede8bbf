defaults {
  exec { dir = skill.dir }
}

case "quote" {
  for_each = { for row in csvdecode(file("quotes.csv")) : row.name => row }
  exec { command = ["go", "run", "scripts/quote.go", each.value.price, each.value.quantity] }
  expect { json = { total = tonumber(each.value.total) } }
}

case "quote refuses a quantity of zero" {
  exec { command = ["go", "run", "scripts/quote.go", 250, 0] }
  expect {
    exit_code = 1
    assert    = ["stderr contains 'quantity'"]
  }
}
