populate:
play:
begin:
end:
