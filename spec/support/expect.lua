-- Assertions that busted lacks.
local assert = require("luassert")

local expect = {}

function expect.contains(text, ...)
  for _, part in ipairs({ ... }) do
    assert(tostring(text):find(part, 1, true), ("expected '%s' in: %s"):format(part, tostring(text)))
  end
end

-- `work` raises, with each of the given parts in its message.
function expect.raises(work, ...)
  local ok, message = pcall(work)
  assert(not ok, "expected an error with: " .. table.concat({ ... }, ", "))
  expect.contains(message, ...)
end

function expect.near(expected, actual, tolerance)
  assert.equal(#expected, #actual)
  for i = 1, #expected do
    assert.near(expected[i], actual[i], tolerance or 1e-3, "at position " .. i)
  end
end

-- There is exactly one problem, with this id, a file that ends so, and each of the parts in its message.
function expect.oneProblem(problems, id, file, ...)
  assert.equal(1, #problems, problems[2] and problems[1].message .. " and " .. problems[2].message)
  assert.equal(id, problems[1].id)
  assert.equal(file, problems[1].file:sub(-#file))
  expect.contains(problems[1].message, ...)
end

return expect
