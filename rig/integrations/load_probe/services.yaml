populate:
rest:
play:
begin:
end:
