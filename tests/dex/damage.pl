#!/usr/bin/env perl
# Writes a copy of a dex file for each row of damaged.txt, with a right checksum, and prints the
# rest of the row.
#
#     perl tests/dex/damage.pl Whole.dex FOLDER <tests/dex/damaged.txt
use strict;
use warnings;
use Compress::Zlib qw(adler32);

my ($path, $folder) = @ARGV;
open my $input, '<:raw', $path or die "$path: $!\n";
my $whole = do { local $/; <$input> };

sub word { return unpack 'V', substr $whole, shift, 4 }

my %place = (header => 0, map => word(52), code => index($whole, pack 'V', 0x5eed5eed) - 18);
@place{qw(strings types protos fields methods class)} = map { word(60 + 8 * $_) } 0 .. 5;
@place{qw(interfaces data values)} = map { word($place{class} + $_) } 12, 24, 28;
$place{parameters} = word($place{protos} + 8);

# Only the map says where call sites and method handles are. Its rows are a type, a size and an offset.
my %section = unpack 'V/(v x6 V)', substr $whole, $place{map};
@place{qw(site handles)} = (word($section{7}), $section{8}) if $section{7};

for my $row (grep { /^\w/ } <STDIN>) {
    my ($name, $changes, $rest) = split / \| /, $row, 3;
    my $dex = $whole;
    for (split /; /, $changes) {
        my ($text, $part, $offset, $hex) = /^(?:"(.*)"|(\w+))\+(\d+)=(.*)/ or die "$name: $_?\n";
        my $bytes = pack 'H*', $hex =~ s/ //gr;
        my $start = defined $text ? index $whole, "$text\0" : $place{$part};
        substr $dex, $start + $offset, length $bytes, $bytes;
    }
    substr $dex, 8, 4, pack 'V', adler32(substr $dex, 12);
    open my $file, '>:raw', "$folder/$name.dex" or die "$folder/$name.dex: $!\n";
    print {$file} $dex;
    print "$name | $rest";
}
