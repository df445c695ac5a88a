#!/usr/bin/env perl
# Writes a class file for each row of malformed.txt, and prints the rows' names and messages.
#
#     perl tests/stack/malformed.pl FOLDER <tests/stack/malformed.txt
use strict;
use warnings;

sub utf8 { return '01' . unpack 'H*', pack 'n/a*', shift }
sub counted { my @items = split /,/, shift; return sprintf('%04x', scalar @items) . join '', @items }
sub sized { my $hex = shift =~ s/\s//gr; return sprintf('%08x', length($hex) / 2) . $hex }

# Entries #1 to #0x1b. A row's own start at #0x1c.
sub pool {
    return (
        utf8(shift), '07 0001', utf8('java/lang/Object'), '07 0003',                        # 1
        utf8('main'), utf8('([Ljava/lang/String;)V'), utf8('Code'), utf8('[I'),             # 5
        '07 0008', utf8('<init>'), utf8('()V'), '0c 000a 000b',                             # 9
        '0a 0004 000c', '05 0000000000000001', '', utf8('I'),                               # 0x0d
        utf8('java/lang/Runnable'), '07 0011', utf8('run'), '0c 0013 000b',                 # 0x11
        '0b 0012 0014', utf8('ConstantValue'), utf8('()I'), utf8('EnclosingMethod'),        # 0x15
        '0c 0013 0010', utf8('BootstrapMethods'), '0a 0004 0014',                           # 0x19
    );
}

# The parts of a class whose main just returns. Those in the plural are lists, split by commas.
my %sound = (
    version => '0034', constants => '', access => '0021', super => '0004', fields => '',
    flags => '0009', code => 'b1', handlers => '', bodies => 1, attributes => '',
);

sub class_file {
    my ($name, %part) = @_;
    my @pool = (pool($name), split /,/, $part{constants});
    my $body = '0007' . sized('0004 0004' . sized($part{code}) . counted($part{handlers}) . '0000');
    my $main = "$part{flags} 0005 0006" . counted(join ',', ($body) x $part{bodies});
    my $hex = join '', "cafebabe 0000 $part{version}", $part{pool_count} // sprintf('%04x', @pool + 1),
        @pool, "$part{access} 0002 $part{super} 0000", counted($part{fields}), counted($main),
        counted($part{attributes});
    return pack 'H*', $hex =~ s/\s//gr;
}

my $folder = shift;
for my $row (grep { /^\w/ } <STDIN>) {
    my ($name, $changes, $message) = split / \| /, $row;
    open my $file, '>:raw', "$folder/$name.class" or die "$folder/$name.class: $!\n";
    print {$file} class_file($name, %sound, map { split /=/, $_, 2 } split /; /, $changes);
    print "$name $message";
}
