# Eight Riflemen: place the missing riflemen, none on another's rank, file or diagonal,
# so that the sum of all eight distances from A1 = (0, 0) is the highest possible.
files=ABCDEFGH
ranks=12345678
read -r n
for ((i = 0; i < n; i++)); do
    read -r square # such as "C5"
    files=${files/${square:0:1}/}
    ranks=${ranks/${square:1:1}/}
done
echo "placed: $n" >&2 # debug text goes to stderr

# A first try: pair the free files with the free ranks. It forgets diagonals and distance.
for ((i = 0; i < 8 - n; i++)); do
    echo "${files:i:1}${ranks:i:1}"
done
