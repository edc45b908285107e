# What may be typed after a backslash, in order, each with its code points. These are the sequences
# that the "Unicode Input" page of Julia's manual lists.
const SYMBOL_TABLE = raw"""
0/3,2189 1/,215f 1/10,2152 1/2,bd 1/3,2153 1/4,bc 1/5,2155 1/6,2159 1/7,2150 1/8,215b 1/9,2151 2/3,2154 2/5,2156
3/4,be 3/5,2157 3/8,215c 4/5,2158 5/6,215a 5/8,215d 7/8,215e :+1:,1f44d :-1:,1f44e :100:,1f4af :1234:,1f522
:8ball:,1f3b1 :a:,1f170 :ab:,1f18e :abacus:,1f9ee :abc:,1f524 :abcd:,1f521 :accept:,1f251 :accordion:,1fa97
:adhesive_bandage:,1fa79 :adult:,1f9d1 :aerial_tramway:,1f6a1 :airplane:,2708 :airplane_arriving:,1f6ec
:airplane_departure:,1f6eb :alarm_clock:,23f0 :alien:,1f47d :ambulance:,1f691 :amphora:,1f3fa :anatomical_heart:,1fac0
:anchor:,2693 :angel:,1f47c :anger:,1f4a2 :angry:,1f620 :anguished:,1f627 :ant:,1f41c :apple:,1f34e :aquarius:,2652
:aries:,2648 :arrow_backward:,25c0 :arrow_double_down:,23ec :arrow_double_up:,23eb :arrow_down:,2b07
:arrow_down_small:,1f53d :arrow_forward:,25b6 :arrow_heading_down:,2935 :arrow_heading_up:,2934 :arrow_left:,2b05
:arrow_lower_left:,2199 :arrow_lower_right:,2198 :arrow_right:,27a1 :arrow_right_hook:,21aa :arrow_up:,2b06
:arrow_up_down:,2195 :arrow_up_small:,1f53c :arrow_upper_left:,2196 :arrow_upper_right:,2197 :arrows_clockwise:,1f503
:arrows_counterclockwise:,1f504 :art:,1f3a8 :articulated_lorry:,1f69b :astonished:,1f632 :athletic_shoe:,1f45f
:atm:,1f3e7 :auto_rickshaw:,1f6fa :avocado:,1f951 :axe:,1fa93 :b:,1f171 :baby:,1f476 :baby_bottle:,1f37c
:baby_chick:,1f424 :baby_symbol:,1f6bc :back:,1f519 :bacon:,1f953 :badger:,1f9a1
:badminton_racquet_and_shuttlecock:,1f3f8 :bagel:,1f96f :baggage_claim:,1f6c4 :baguette_bread:,1f956
:ballet_shoes:,1fa70 :balloon:,1f388 :ballot_box_with_check:,2611 :bamboo:,1f38d :banana:,1f34c :bangbang:,203c
:banjo:,1fa95 :bank:,1f3e6 :bar_chart:,1f4ca :barber:,1f488 :baseball:,26be :basket:,1f9fa :basketball:,1f3c0
:bat:,1f987 :bath:,1f6c0 :bathtub:,1f6c1 :battery:,1f50b :beans:,1fad8 :bear:,1f43b :bearded_person:,1f9d4
:beaver:,1f9ab :bee:,1f41d :beer:,1f37a :beers:,1f37b :beetle:,1fab2 :beginner:,1f530 :bell:,1f514 :bell_pepper:,1fad1
:bento:,1f371 :beverage_box:,1f9c3 :bicyclist:,1f6b4 :bike:,1f6b2 :bikini:,1f459 :billed_cap:,1f9e2 :bird:,1f426
:birthday:,1f382 :bison:,1f9ac :biting_lip:,1fae6 :black_circle:,26ab :black_heart:,1f5a4 :black_joker:,1f0cf
:black_large_square:,2b1b :black_medium_small_square:,25fe :black_medium_square:,25fc :black_nib:,2712
:black_small_square:,25aa :black_square_button:,1f532 :blossom:,1f33c :blowfish:,1f421 :blue_book:,1f4d8
:blue_car:,1f699 :blue_heart:,1f499 :blueberries:,1fad0 :blush:,1f60a :boar:,1f417 :boat:,26f5 :bomb:,1f4a3
:bone:,1f9b4 :book:,1f4d6 :bookmark:,1f516 :bookmark_tabs:,1f4d1 :books:,1f4da :boom:,1f4a5 :boomerang:,1fa83
:boot:,1f462 :bouquet:,1f490 :bow:,1f647 :bow_and_arrow:,1f3f9 :bowl_with_spoon:,1f963 :bowling:,1f3b3
:boxing_glove:,1f94a :boy:,1f466 :brain:,1f9e0 :bread:,1f35e :breast-feeding:,1f931 :bricks:,1f9f1
:bride_with_veil:,1f470 :bridge_at_night:,1f309 :briefcase:,1f4bc :briefs:,1fa72 :broccoli:,1f966 :broken_heart:,1f494
:broom:,1f9f9 :brown_heart:,1f90e :bubble_tea:,1f9cb :bubbles:,1fae7 :bucket:,1faa3 :bug:,1f41b :bulb:,1f4a1
:bullettrain_front:,1f685 :bullettrain_side:,1f684 :burrito:,1f32f :bus:,1f68c :busstop:,1f68f
:bust_in_silhouette:,1f464 :busts_in_silhouette:,1f465 :butter:,1f9c8 :butterfly:,1f98b :cactus:,1f335 :cake:,1f370
:calendar:,1f4c6 :call_me_hand:,1f919 :calling:,1f4f2 :camel:,1f42b :camera:,1f4f7 :camera_with_flash:,1f4f8
:cancer:,264b :candy:,1f36c :canned_food:,1f96b :canoe:,1f6f6 :capital_abcd:,1f520 :capricorn:,2651 :car:,1f697
:card_index:,1f4c7 :carousel_horse:,1f3a0 :carpentry_saw:,1fa9a :carrot:,1f955 :cat2:,1f408 :cat:,1f431 :cd:,1f4bf
:chair:,1fa91 :champagne:,1f37e :chart:,1f4b9 :chart_with_downwards_trend:,1f4c9 :chart_with_upwards_trend:,1f4c8
:checkered_flag:,1f3c1 :cheese_wedge:,1f9c0 :cherries:,1f352 :cherry_blossom:,1f338 :chestnut:,1f330 :chicken:,1f414
:child:,1f9d2 :children_crossing:,1f6b8 :chocolate_bar:,1f36b :chopsticks:,1f962 :christmas_tree:,1f384 :church:,26ea
:cinema:,1f3a6 :circus_tent:,1f3aa :city_sunrise:,1f307 :city_sunset:,1f306 :cl:,1f191 :clap:,1f44f :clapper:,1f3ac
:clinking_glasses:,1f942 :clipboard:,1f4cb :clock1030:,1f565 :clock10:,1f559 :clock1130:,1f566 :clock11:,1f55a
:clock1230:,1f567 :clock12:,1f55b :clock130:,1f55c :clock1:,1f550 :clock230:,1f55d :clock2:,1f551 :clock330:,1f55e
:clock3:,1f552 :clock430:,1f55f :clock4:,1f553 :clock530:,1f560 :clock5:,1f554 :clock630:,1f561 :clock6:,1f555
:clock730:,1f562 :clock7:,1f556 :clock830:,1f563 :clock8:,1f557 :clock930:,1f564 :clock9:,1f558 :closed_book:,1f4d5
:closed_lock_with_key:,1f510 :closed_umbrella:,1f302 :cloud:,2601 :clown_face:,1f921 :clubs:,2663 :coat:,1f9e5
:cockroach:,1fab3 :cocktail:,1f378 :coconut:,1f965 :coffee:,2615 :coin:,1fa99 :cold_face:,1f976 :cold_sweat:,1f630
:compass:,1f9ed :computer:,1f4bb :confetti_ball:,1f38a :confounded:,1f616 :confused:,1f615 :congratulations:,3297
:construction:,1f6a7 :construction_worker:,1f477 :convenience_store:,1f3ea :cookie:,1f36a :cool:,1f192 :cop:,1f46e
:copyright:,a9 :coral:,1fab8 :corn:,1f33d :couple:,1f46b :couple_with_heart:,1f491 :couplekiss:,1f48f :cow2:,1f404
:cow:,1f42e :crab:,1f980 :credit_card:,1f4b3 :crescent_moon:,1f319 :cricket:,1f997 :cricket_bat_and_ball:,1f3cf
:crocodile:,1f40a :croissant:,1f950 :crossed_fingers:,1f91e :crossed_flags:,1f38c :crown:,1f451 :crutch:,1fa7c
:cry:,1f622 :crying_cat_face:,1f63f :crystal_ball:,1f52e :cucumber:,1f952 :cup_with_straw:,1f964 :cupcake:,1f9c1
:cupid:,1f498 :curling_stone:,1f94c :curly_loop:,27b0 :currency_exchange:,1f4b1 :curry:,1f35b :custard:,1f36e
:customs:,1f6c3 :cut_of_meat:,1f969 :cyclone:,1f300 :dancer:,1f483 :dancers:,1f46f :dango:,1f361 :dart:,1f3af
:dash:,1f4a8 :date:,1f4c5 :deaf_person:,1f9cf :deciduous_tree:,1f333 :deer:,1f98c :department_store:,1f3ec
:diamond_shape_with_a_dot_inside:,1f4a0 :diamonds:,2666 :disappointed:,1f61e :disappointed_relieved:,1f625
:disguised_face:,1f978 :diving_mask:,1f93f :diya_lamp:,1fa94 :dizzy:,1f4ab :dizzy_face:,1f635 :dna:,1f9ec
:do_not_litter:,1f6af :dodo:,1f9a4 :dog2:,1f415 :dog:,1f436 :dollar:,1f4b5 :dolls:,1f38e :dolphin:,1f42c
:donkey:,1facf :door:,1f6aa :dotted_line_face:,1fae5 :doughnut:,1f369 :dragon:,1f409 :dragon_face:,1f432 :dress:,1f457
:dromedary_camel:,1f42a :drooling_face:,1f924 :drop_of_blood:,1fa78 :droplet:,1f4a7 :drum_with_drumsticks:,1f941
:duck:,1f986 :dumpling:,1f95f :dvd:,1f4c0 :e-mail:,1f4e7 :eagle:,1f985 :ear:,1f442 :ear_of_rice:,1f33e
:ear_with_hearing_aid:,1f9bb :earth_africa:,1f30d :earth_americas:,1f30e :earth_asia:,1f30f :egg:,1f95a
:eggplant:,1f346 :eight_pointed_black_star:,2734 :eight_spoked_asterisk:,2733 :electric_plug:,1f50c :elephant:,1f418
:elevator:,1f6d7 :elf:,1f9dd :email:,2709 :empty_nest:,1fab9 :end:,1f51a :envelope_with_arrow:,1f4e9 :euro:,1f4b6
:european_castle:,1f3f0 :european_post_office:,1f3e4 :evergreen_tree:,1f332 :exclamation:,2757 :exploding_head:,1f92f
:expressionless:,1f611 :eyeglasses:,1f453 :eyes:,1f440 :face_holding_back_tears:,1f979 :face_palm:,1f926
:face_vomiting:,1f92e :face_with_cowboy_hat:,1f920 :face_with_diagonal_mouth:,1fae4 :face_with_hand_over_mouth:,1f92d
:face_with_head_bandage:,1f915 :face_with_monocle:,1f9d0 :face_with_open_eyes_and_hand_over_mouth:,1fae2
:face_with_peeking_eye:,1fae3 :face_with_raised_eyebrow:,1f928 :face_with_rolling_eyes:,1f644
:face_with_symbols_on_mouth:,1f92c :face_with_thermometer:,1f912 :facepunch:,1f44a :factory:,1f3ed :fairy:,1f9da
:falafel:,1f9c6 :fallen_leaf:,1f342 :family:,1f46a :fast_forward:,23e9 :fax:,1f4e0 :fearful:,1f628 :feather:,1fab6
:feet:,1f43e :fencer:,1f93a :ferris_wheel:,1f3a1 :field_hockey_stick_and_ball:,1f3d1 :file_folder:,1f4c1 :fire:,1f525
:fire_engine:,1f692 :fire_extinguisher:,1f9ef :firecracker:,1f9e8 :fireworks:,1f386 :first_place_medal:,1f947
:first_quarter_moon:,1f313 :first_quarter_moon_with_face:,1f31b :fish:,1f41f :fish_cake:,1f365
:fishing_pole_and_fish:,1f3a3 :fist:,270a :flags:,1f38f :flamingo:,1f9a9 :flashlight:,1f526 :flatbread:,1fad3
:floppy_disk:,1f4be :flower_playing_cards:,1f3b4 :flushed:,1f633 :flute:,1fa88 :fly:,1fab0 :flying_disc:,1f94f
:flying_saucer:,1f6f8 :foggy:,1f301 :folding_hand_fan:,1faad :fondue:,1fad5 :foot:,1f9b6 :football:,1f3c8
:footprints:,1f463 :fork_and_knife:,1f374 :fortune_cookie:,1f960 :fountain:,26f2 :four_leaf_clover:,1f340
:fox_face:,1f98a :free:,1f193 :fried_egg:,1f373 :fried_shrimp:,1f364 :fries:,1f35f :frog:,1f438 :frowning:,1f626
:fuelpump:,26fd :full_moon:,1f315 :full_moon_with_face:,1f31d :game_die:,1f3b2 :garlic:,1f9c4 :gem:,1f48e
:gemini:,264a :genie:,1f9de :ghost:,1f47b :gift:,1f381 :gift_heart:,1f49d :ginger_root:,1fada :giraffe_face:,1f992
:girl:,1f467 :glass_of_milk:,1f95b :globe_with_meridians:,1f310 :gloves:,1f9e4 :goal_net:,1f945 :goat:,1f410
:goggles:,1f97d :golf:,26f3 :goose:,1fabf :gorilla:,1f98d :grapes:,1f347 :green_apple:,1f34f :green_book:,1f4d7
:green_heart:,1f49a :green_salad:,1f957 :grey_exclamation:,2755 :grey_heart:,1fa76 :grey_question:,2754
:grimacing:,1f62c :grin:,1f601 :grinning:,1f600 :guardsman:,1f482 :guide_dog:,1f9ae :guitar:,1f3b8 :gun:,1f52b
:hair_pick:,1faae :haircut:,1f487 :hamburger:,1f354 :hammer:,1f528 :hamsa:,1faac :hamster:,1f439 :hand:,270b
:hand_with_index_finger_and_thumb_crossed:,1faf0 :handbag:,1f45c :handball:,1f93e :handshake:,1f91d :hankey:,1f4a9
:hatched_chick:,1f425 :hatching_chick:,1f423 :headphones:,1f3a7 :headstone:,1faa6 :hear_no_evil:,1f649 :heart:,2764
:heart_decoration:,1f49f :heart_eyes:,1f60d :heart_eyes_cat:,1f63b :heart_hands:,1faf6 :heartbeat:,1f493
:heartpulse:,1f497 :hearts:,2665 :heavy_check_mark:,2714 :heavy_division_sign:,2797 :heavy_dollar_sign:,1f4b2
:heavy_equals_sign:,1f7f0 :heavy_minus_sign:,2796 :heavy_multiplication_x:,2716 :heavy_plus_sign:,2795
:hedgehog:,1f994 :helicopter:,1f681 :herb:,1f33f :hibiscus:,1f33a :high_brightness:,1f506 :high_heel:,1f460
:hiking_boot:,1f97e :hindu_temple:,1f6d5 :hippopotamus:,1f99b :hocho:,1f52a :honey_pot:,1f36f :hook:,1fa9d
:horse:,1f434 :horse_racing:,1f3c7 :hospital:,1f3e5 :hot_face:,1f975 :hotdog:,1f32d :hotel:,1f3e8 :hotsprings:,2668
:hourglass:,231b :hourglass_flowing_sand:,23f3 :house:,1f3e0 :house_with_garden:,1f3e1 :hugging_face:,1f917
:hushed:,1f62f :hut:,1f6d6 :hyacinth:,1fabb :i_love_you_hand_sign:,1f91f :ice_cream:,1f368 :ice_cube:,1f9ca
:ice_hockey_stick_and_puck:,1f3d2 :icecream:,1f366 :id:,1f194 :identification_card:,1faaa :ideograph_advantage:,1f250
:imp:,1f47f :inbox_tray:,1f4e5 :incoming_envelope:,1f4e8 :index_pointing_at_the_viewer:,1faf5
:information_desk_person:,1f481 :information_source:,2139 :innocent:,1f607 :interrobang:,2049 :iphone:,1f4f1
:izakaya_lantern:,1f3ee :jack_o_lantern:,1f383 :japan:,1f5fe :japanese_castle:,1f3ef :japanese_goblin:,1f47a
:japanese_ogre:,1f479 :jar:,1fad9 :jeans:,1f456 :jellyfish:,1fabc :jigsaw:,1f9e9 :joy:,1f602 :joy_cat:,1f639
:juggling:,1f939 :kaaba:,1f54b :kangaroo:,1f998 :key:,1f511 :keycap_ten:,1f51f :khanda:,1faaf :kimono:,1f458
:kiss:,1f48b :kissing:,1f617 :kissing_cat:,1f63d :kissing_closed_eyes:,1f61a :kissing_heart:,1f618
:kissing_smiling_eyes:,1f619 :kite:,1fa81 :kiwifruit:,1f95d :kneeling_person:,1f9ce :knot:,1faa2 :koala:,1f428
:koko:,1f201 :lab_coat:,1f97c :lacrosse:,1f94d :ladder:,1fa9c :ladybug:,1f41e :large_blue_circle:,1f535
:large_blue_diamond:,1f537 :large_blue_square:,1f7e6 :large_brown_circle:,1f7e4 :large_brown_square:,1f7eb
:large_green_circle:,1f7e2 :large_green_square:,1f7e9 :large_orange_circle:,1f7e0 :large_orange_diamond:,1f536
:large_orange_square:,1f7e7 :large_purple_circle:,1f7e3 :large_purple_square:,1f7ea :large_red_square:,1f7e5
:large_yellow_circle:,1f7e1 :large_yellow_square:,1f7e8 :last_quarter_moon:,1f317 :last_quarter_moon_with_face:,1f31c
:laughing:,1f606 :leafy_green:,1f96c :leaves:,1f343 :ledger:,1f4d2 :left-facing_fist:,1f91b :left_luggage:,1f6c5
:left_right_arrow:,2194 :leftwards_arrow_with_hook:,21a9 :leftwards_hand:,1faf2 :leftwards_pushing_hand:,1faf7
:leg:,1f9b5 :lemon:,1f34b :leo:,264c :leopard:,1f406 :libra:,264e :light_blue_heart:,1fa75 :light_rail:,1f688
:link:,1f517 :lion_face:,1f981 :lips:,1f444 :lipstick:,1f484 :lizard:,1f98e :llama:,1f999 :lobster:,1f99e :lock:,1f512
:lock_with_ink_pen:,1f50f :lollipop:,1f36d :long_drum:,1fa98 :loop:,27bf :lotion_bottle:,1f9f4 :lotus:,1fab7
:loud_sound:,1f50a :loudspeaker:,1f4e2 :love_hotel:,1f3e9 :love_letter:,1f48c :low_battery:,1faab
:low_brightness:,1f505 :luggage:,1f9f3 :lungs:,1fac1 :lying_face:,1f925 :m:,24c2 :mag:,1f50d :mag_right:,1f50e
:mage:,1f9d9 :magic_wand:,1fa84 :magnet:,1f9f2 :mahjong:,1f004 :mailbox:,1f4eb :mailbox_closed:,1f4ea
:mailbox_with_mail:,1f4ec :mailbox_with_no_mail:,1f4ed :mammoth:,1f9a3 :man:,1f468 :man_and_woman_holding_hands:,1f46b
:man_dancing:,1f57a :man_with_gua_pi_mao:,1f472 :man_with_turban:,1f473 :mango:,1f96d :mans_shoe:,1f45e
:manual_wheelchair:,1f9bd :maple_leaf:,1f341 :maracas:,1fa87 :martial_arts_uniform:,1f94b :mask:,1f637 :massage:,1f486
:mate_drink:,1f9c9 :meat_on_bone:,1f356 :mechanical_arm:,1f9be :mechanical_leg:,1f9bf :mega:,1f4e3 :melon:,1f348
:melting_face:,1fae0 :memo:,1f4dd :menorah_with_nine_branches:,1f54e :mens:,1f6b9 :merperson:,1f9dc :metro:,1f687
:microbe:,1f9a0 :microphone:,1f3a4 :microscope:,1f52c :middle_finger:,1f595 :military_helmet:,1fa96 :milky_way:,1f30c
:minibus:,1f690 :minidisc:,1f4bd :mirror:,1fa9e :mirror_ball:,1faa9 :mobile_phone_off:,1f4f4 :money_mouth_face:,1f911
:money_with_wings:,1f4b8 :moneybag:,1f4b0 :monkey:,1f412 :monkey_face:,1f435 :monorail:,1f69d :moon:,1f314
:moon_cake:,1f96e :moose:,1face :mortar_board:,1f393 :mosque:,1f54c :mosquito:,1f99f :motor_scooter:,1f6f5
:motorized_wheelchair:,1f9bc :mount_fuji:,1f5fb :mountain_bicyclist:,1f6b5 :mountain_cableway:,1f6a0
:mountain_railway:,1f69e :mouse2:,1f401 :mouse:,1f42d :mouse_trap:,1faa4 :movie_camera:,1f3a5 :moyai:,1f5ff
:mrs_claus:,1f936 :muscle:,1f4aa :mushroom:,1f344 :musical_keyboard:,1f3b9 :musical_note:,1f3b5 :musical_score:,1f3bc
:mute:,1f507 :nail_care:,1f485 :name_badge:,1f4db :nauseated_face:,1f922 :nazar_amulet:,1f9ff :necktie:,1f454
:negative_squared_cross_mark:,274e :nerd_face:,1f913 :nest_with_eggs:,1faba :nesting_dolls:,1fa86 :neutral_face:,1f610
:new:,1f195 :new_moon:,1f311 :new_moon_with_face:,1f31a :newspaper:,1f4f0 :ng:,1f196 :night_with_stars:,1f303
:ninja:,1f977 :no_bell:,1f515 :no_bicycles:,1f6b3 :no_entry:,26d4 :no_entry_sign:,1f6ab :no_good:,1f645
:no_mobile_phones:,1f4f5 :no_mouth:,1f636 :no_pedestrians:,1f6b7 :no_smoking:,1f6ad :non-potable_water:,1f6b1
:nose:,1f443 :notebook:,1f4d3 :notebook_with_decorative_cover:,1f4d4 :notes:,1f3b6 :nut_and_bolt:,1f529 :o2:,1f17e
:o:,2b55 :ocean:,1f30a :octagonal_sign:,1f6d1 :octopus:,1f419 :oden:,1f362 :office:,1f3e2 :ok:,1f197 :ok_hand:,1f44c
:ok_woman:,1f646 :older_adult:,1f9d3 :older_man:,1f474 :older_woman:,1f475 :olive:,1fad2 :on:,1f51b
:oncoming_automobile:,1f698 :oncoming_bus:,1f68d :oncoming_police_car:,1f694 :oncoming_taxi:,1f696
:one-piece_swimsuit:,1fa71 :onion:,1f9c5 :open_file_folder:,1f4c2 :open_hands:,1f450 :open_mouth:,1f62e
:ophiuchus:,26ce :orange_book:,1f4d9 :orange_heart:,1f9e1 :orangutan:,1f9a7 :otter:,1f9a6 :outbox_tray:,1f4e4
:owl:,1f989 :ox:,1f402 :oyster:,1f9aa :package:,1f4e6 :page_facing_up:,1f4c4 :page_with_curl:,1f4c3 :pager:,1f4df
:palm_down_hand:,1faf3 :palm_tree:,1f334 :palm_up_hand:,1faf4 :palms_up_together:,1f932 :pancakes:,1f95e
:panda_face:,1f43c :paperclip:,1f4ce :parachute:,1fa82 :parking:,1f17f :parrot:,1f99c :part_alternation_mark:,303d
:partly_sunny:,26c5 :partying_face:,1f973 :passport_control:,1f6c2 :pea_pod:,1fadb :peach:,1f351 :peacock:,1f99a
:peanuts:,1f95c :pear:,1f350 :pencil2:,270f :penguin:,1f427 :pensive:,1f614 :people_hugging:,1fac2
:performing_arts:,1f3ad :persevere:,1f623 :person_climbing:,1f9d7 :person_doing_cartwheel:,1f938
:person_frowning:,1f64d :person_in_lotus_position:,1f9d8 :person_in_steamy_room:,1f9d6 :person_in_tuxedo:,1f935
:person_with_blond_hair:,1f471 :person_with_crown:,1fac5 :person_with_headscarf:,1f9d5
:person_with_pouting_face:,1f64e :petri_dish:,1f9eb :phone:,260e :pickup_truck:,1f6fb :pie:,1f967 :pig2:,1f416
:pig:,1f437 :pig_nose:,1f43d :pill:,1f48a :pinata:,1fa85 :pinched_fingers:,1f90c :pinching_hand:,1f90f
:pineapple:,1f34d :pink_heart:,1fa77 :pisces:,2653 :pizza:,1f355 :placard:,1faa7 :place_of_worship:,1f6d0
:playground_slide:,1f6dd :pleading_face:,1f97a :plunger:,1faa0 :point_down:,1f447 :point_left:,1f448
:point_right:,1f449 :point_up:,261d :point_up_2:,1f446 :police_car:,1f693 :poodle:,1f429 :popcorn:,1f37f
:post_office:,1f3e3 :postal_horn:,1f4ef :postbox:,1f4ee :potable_water:,1f6b0 :potato:,1f954 :potted_plant:,1fab4
:pouch:,1f45d :poultry_leg:,1f357 :pound:,1f4b7 :pouring_liquid:,1fad7 :pouting_cat:,1f63e :pray:,1f64f
:prayer_beads:,1f4ff :pregnant_man:,1fac3 :pregnant_person:,1fac4 :pregnant_woman:,1f930 :pretzel:,1f968
:prince:,1f934 :princess:,1f478 :probing_cane:,1f9af :purple_heart:,1f49c :purse:,1f45b :pushpin:,1f4cc
:put_litter_in_its_place:,1f6ae :question:,2753 :rabbit2:,1f407 :rabbit:,1f430 :raccoon:,1f99d :racehorse:,1f40e
:radio:,1f4fb :radio_button:,1f518 :rage:,1f621 :railway_car:,1f683 :rainbow:,1f308 :raised_back_of_hand:,1f91a
:raised_hands:,1f64c :raising_hand:,1f64b :ram:,1f40f :ramen:,1f35c :rat:,1f400 :razor:,1fa92 :receipt:,1f9fe
:recycle:,267b :red_circle:,1f534 :red_envelope:,1f9e7 :registered:,ae :relaxed:,263a :relieved:,1f60c :repeat:,1f501
:repeat_one:,1f502 :restroom:,1f6bb :revolving_hearts:,1f49e :rewind:,23ea :rhinoceros:,1f98f :ribbon:,1f380
:rice:,1f35a :rice_ball:,1f359 :rice_cracker:,1f358 :rice_scene:,1f391 :right-facing_fist:,1f91c
:rightwards_hand:,1faf1 :rightwards_pushing_hand:,1faf8 :ring:,1f48d :ring_buoy:,1f6df :ringed_planet:,1fa90
:robot_face:,1f916 :rock:,1faa8 :rocket:,1f680 :roll_of_paper:,1f9fb :roller_coaster:,1f3a2 :roller_skate:,1f6fc
:rolling_on_the_floor_laughing:,1f923 :rooster:,1f413 :rose:,1f339 :rotating_light:,1f6a8 :round_pushpin:,1f4cd
:rowboat:,1f6a3 :rugby_football:,1f3c9 :runner:,1f3c3 :running_shirt_with_sash:,1f3bd :sa:,1f202 :safety_pin:,1f9f7
:safety_vest:,1f9ba :sagittarius:,2650 :sake:,1f376 :salt:,1f9c2 :saluting_face:,1fae1 :sandal:,1f461 :sandwich:,1f96a
:santa:,1f385 :sari:,1f97b :satellite:,1f4e1 :satellite_antenna:,1f4e1 :sauropod:,1f995 :saxophone:,1f3b7
:scarf:,1f9e3 :school:,1f3eb :school_satchel:,1f392 :scissors:,2702 :scooter:,1f6f4 :scorpion:,1f982 :scorpius:,264f
:scream:,1f631 :scream_cat:,1f640 :screwdriver:,1fa9b :scroll:,1f4dc :seal:,1f9ad :seat:,1f4ba
:second_place_medal:,1f948 :secret:,3299 :see_no_evil:,1f648 :seedling:,1f331 :selfie:,1f933 :sewing_needle:,1faa1
:shaking_face:,1fae8 :shallow_pan_of_food:,1f958 :shark:,1f988 :shaved_ice:,1f367 :sheep:,1f411 :shell:,1f41a
:ship:,1f6a2 :shirt:,1f455 :shopping_trolley:,1f6d2 :shorts:,1fa73 :shower:,1f6bf :shrimp:,1f990 :shrug:,1f937
:shushing_face:,1f92b :signal_strength:,1f4f6 :six_pointed_star:,1f52f :skateboard:,1f6f9 :ski:,1f3bf
:skin-tone-2:,1f3fb :skin-tone-3:,1f3fc :skin-tone-4:,1f3fd :skin-tone-5:,1f3fe :skin-tone-6:,1f3ff :skull:,1f480
:skunk:,1f9a8 :sled:,1f6f7 :sleeping:,1f634 :sleeping_accommodation:,1f6cc :sleepy:,1f62a
:slightly_frowning_face:,1f641 :slightly_smiling_face:,1f642 :slot_machine:,1f3b0 :sloth:,1f9a5
:small_blue_diamond:,1f539 :small_orange_diamond:,1f538 :small_red_triangle:,1f53a :small_red_triangle_down:,1f53b
:smile:,1f604 :smile_cat:,1f638 :smiley:,1f603 :smiley_cat:,1f63a :smiling_face_with_3_hearts:,1f970
:smiling_face_with_tear:,1f972 :smiling_imp:,1f608 :smirk:,1f60f :smirk_cat:,1f63c :smoking:,1f6ac :snail:,1f40c
:snake:,1f40d :sneezing_face:,1f927 :snowboarder:,1f3c2 :snowflake:,2744 :snowman:,26c4 :snowman_without_snow:,26c4
:soap:,1f9fc :sob:,1f62d :soccer:,26bd :socks:,1f9e6 :softball:,1f94e :soon:,1f51c :sos:,1f198 :sound:,1f509
:space_invader:,1f47e :spades:,2660 :spaghetti:,1f35d :sparkle:,2747 :sparkler:,1f387 :sparkles:,2728
:sparkling_heart:,1f496 :speak_no_evil:,1f64a :speaker:,1f508 :speech_balloon:,1f4ac :speedboat:,1f6a4
:spock-hand:,1f596 :sponge:,1f9fd :spoon:,1f944 :sports_medal:,1f3c5 :squid:,1f991 :standing_person:,1f9cd
:star-struck:,1f929 :star2:,1f31f :star:,2b50 :stars:,1f320 :station:,1f689 :statue_of_liberty:,1f5fd
:steam_locomotive:,1f682 :stethoscope:,1fa7a :stew:,1f372 :straight_ruler:,1f4cf :strawberry:,1f353
:stuck_out_tongue:,1f61b :stuck_out_tongue_closed_eyes:,1f61d :stuck_out_tongue_winking_eye:,1f61c
:stuffed_flatbread:,1f959 :sun_with_face:,1f31e :sunflower:,1f33b :sunglasses:,1f60e :sunny:,2600 :sunrise:,1f305
:sunrise_over_mountains:,1f304 :superhero:,1f9b8 :supervillain:,1f9b9 :surfer:,1f3c4 :sushi:,1f363
:suspension_railway:,1f69f :swan:,1f9a2 :sweat:,1f613 :sweat_drops:,1f4a6 :sweat_smile:,1f605 :sweet_potato:,1f360
:swimmer:,1f3ca :symbols:,1f523 :synagogue:,1f54d :syringe:,1f489 :t-rex:,1f996 :table_tennis_paddle_and_ball:,1f3d3
:taco:,1f32e :tada:,1f389 :takeout_box:,1f961 :tamale:,1fad4 :tanabata_tree:,1f38b :tangerine:,1f34a :taurus:,2649
:taxi:,1f695 :tea:,1f375 :teapot:,1fad6 :teddy_bear:,1f9f8 :telephone_receiver:,1f4de :telescope:,1f52d :tennis:,1f3be
:tent:,26fa :test_tube:,1f9ea :the_horns:,1f918 :thinking_face:,1f914 :third_place_medal:,1f949 :thong_sandal:,1fa74
:thought_balloon:,1f4ad :thread:,1f9f5 :ticket:,1f3ab :tiger2:,1f405 :tiger:,1f42f :tired_face:,1f62b :tm:,2122
:toilet:,1f6bd :tokyo_tower:,1f5fc :tomato:,1f345 :tongue:,1f445 :toolbox:,1f9f0 :tooth:,1f9b7 :toothbrush:,1faa5
:top:,1f51d :tophat:,1f3a9 :tractor:,1f69c :traffic_light:,1f6a5 :train2:,1f686 :train:,1f68b :tram:,1f68a
:triangular_flag_on_post:,1f6a9 :triangular_ruler:,1f4d0 :trident:,1f531 :triumph:,1f624 :troll:,1f9cc
:trolleybus:,1f68e :trophy:,1f3c6 :tropical_drink:,1f379 :tropical_fish:,1f420 :truck:,1f69a :trumpet:,1f3ba
:tulip:,1f337 :tumbler_glass:,1f943 :turkey:,1f983 :turtle:,1f422 :tv:,1f4fa :twisted_rightwards_arrows:,1f500
:two_hearts:,1f495 :two_men_holding_hands:,1f46c :two_women_holding_hands:,1f46d :u5272:,1f239 :u5408:,1f234
:u55b6:,1f23a :u6307:,1f22f :u6708:,1f237 :u6709:,1f236 :u6e80:,1f235 :u7121:,1f21a :u7533:,1f238 :u7981:,1f232
:u7a7a:,1f233 :umbrella:,2614 :umbrella_with_rain_drops:,2614 :unamused:,1f612 :underage:,1f51e :unicorn_face:,1f984
:unlock:,1f513 :up:,1f199 :upside_down_face:,1f643 :v:,270c :vampire:,1f9db :vertical_traffic_light:,1f6a6 :vhs:,1f4fc
:vibration_mode:,1f4f3 :video_camera:,1f4f9 :video_game:,1f3ae :violin:,1f3bb :virgo:,264d :volcano:,1f30b
:volleyball:,1f3d0 :vs:,1f19a :waffle:,1f9c7 :walking:,1f6b6 :waning_crescent_moon:,1f318 :waning_gibbous_moon:,1f316
:warning:,26a0 :watch:,231a :water_buffalo:,1f403 :water_polo:,1f93d :watermelon:,1f349 :wave:,1f44b
:waving_black_flag:,1f3f4 :wavy_dash:,3030 :waxing_crescent_moon:,1f312 :wc:,1f6be :weary:,1f629 :wedding:,1f492
:whale2:,1f40b :whale:,1f433 :wheel:,1f6de :wheelchair:,267f :white_check_mark:,2705 :white_circle:,26aa
:white_flower:,1f4ae :white_heart:,1f90d :white_large_square:,2b1c :white_medium_small_square:,25fd
:white_medium_square:,25fb :white_small_square:,25ab :white_square_button:,1f533 :wilted_flower:,1f940
:wind_chime:,1f390 :window:,1fa9f :wine_glass:,1f377 :wing:,1fabd :wink:,1f609 :wireless:,1f6dc :wolf:,1f43a
:woman:,1f469 :womans_clothes:,1f45a :womans_flat_shoe:,1f97f :womans_hat:,1f452 :womens:,1f6ba :wood:,1fab5
:woozy_face:,1f974 :worm:,1fab1 :worried:,1f61f :wrench:,1f527 :wrestlers:,1f93c :x-ray:,1fa7b :x:,274c :yarn:,1f9f6
:yawning_face:,1f971 :yellow_heart:,1f49b :yen:,1f4b4 :yo-yo:,1fa80 :yum:,1f60b :zany_face:,1f92a :zap:,26a1
:zebra_face:,1f993 :zipper_mouth_face:,1f910 :zombie:,1f9df :zzz:,1f4a4 AA,c5 AE,c6 Alpha,391 And,2a53 Angle,299c
Angstrom,212b Beta,392 Bot,2aeb Bumpeq,224e Cap,22d2 Chi,3a7 Colon,2237 Coloneq,2a74 Cup,22d3 DDownarrow,27f1 DH,d0
DJ,110 Dashv,2ae4 Ddownarrow,290b Delta,394 Digamma,3dc Doteq,2251 DownArrowBar,2913 DownArrowUpArrow,21f5
DownLeftRightVector,2950 DownLeftTeeVector,295e DownLeftVectorBar,2956 DownRightTeeVector,295f DownRightVectorBar,2957
Downarrow,21d3 ElOr,2a56 Elroang,2986 Epsilon,395 Equal,2a75 Equiv,2263 Eta,397 Finv,2132 Game,2141 Gamma,393 H,30b
Im,2111 Iota,399 Kappa,39a Koppa,3de L,141 LLeftarrow,2b45 Lambda,39b Lap,29ca Ldsh,21b2 LeftDownTeeVector,2961
LeftDownVectorBar,2959 LeftRightVector,294e LeftTeeVector,295a LeftTriangleBar,29cf LeftUpDownVector,2951
LeftUpTeeVector,2960 LeftUpVectorBar,2958 LeftVectorBar,2952 Leftarrow,21d0 Leftrightarrow,21d4 Lleftarrow,21da
Longleftarrow,27f8 Longleftrightarrow,27fa Longmapsfrom,27fd Longmapsto,27fe Longrightarrow,27f9 Lsh,21b0
Mapsfrom,2906 Mapsto,2907 Mu,39c NG,14a Nearrow,21d7 NestedGreaterGreater,2aa2 NestedLessLess,2aa1
NotGreaterGreater,226b+338 NotLeftTriangleBar,29cf+338 NotLessLess,226a+338 NotNestedGreaterGreater,2aa2+338
NotNestedLessLess,2aa1+338 NotRightTriangleBar,29d0+338 NotSquareSubset,228f+338 NotSquareSuperset,2290+338 Nu,39d
Nwarrow,21d6 O,d8 OE,152 Omega,3a9 Omicron,39f Or,2a54 Otimes,2a37 P,b6 Phi,3a6 Pi,3a0 Prec,2abb PropertyLine,214a
Psi,3a8 QED,220e RRightarrow,2b46 Rdsh,21b3 Re,211c ReverseUpEquilibrium,296f Rho,3a1 RightDownTeeVector,295d
RightDownVectorBar,2955 RightTeeVector,295b RightTriangleBar,29d0 RightUpDownVector,294f RightUpTeeVector,295c
RightUpVectorBar,2954 RightVectorBar,2953 Rightarrow,21d2 Rlarr,2942 RoundImplies,2970 Rrightarrow,21db Rsh,21b1
RuleDelayed,29f4 S,a7 Sampi,3e0 Searrow,21d8 Sigma,3a3 Sqcap,2a4e Sqcup,2a4f Stigma,3da Subset,22d0 Succ,2abc
Supset,22d1 Swarrow,21d9 TH,de Tau,3a4 Theta,398 Times,2a2f Top,2aea UUparrow,27f0 UpArrowBar,2912 UpEquilibrium,296e
Uparrow,21d1 Updownarrow,21d5 Upsilon,3a5 Uuparrow,290a VDash,22ab Vdash,22a9 Vert,2016 Vvdash,22aa Vvert,2980 Xi,39e
Yup,2144 Zbar,1b5 Zeta,396 ^!,a71d ^(,207d ^),207e ^+,207a ^-,207b ^0,2070 ^1,b9 ^2,b2 ^3,b3 ^4,2074 ^5,2075 ^6,2076
^7,2077 ^8,2078 ^9,2079 ^=,207c ^A,1d2c ^B,1d2e ^D,1d30 ^E,1d31 ^G,1d33 ^H,1d34 ^I,1d35 ^J,1d36 ^K,1d37 ^L,1d38
^M,1d39 ^N,1d3a ^O,1d3c ^P,1d3e ^R,1d3f ^T,1d40 ^U,1d41 ^V,2c7d ^W,1d42 ^a,1d43 ^alpha,1d45 ^b,1d47 ^beta,1d5d ^c,1d9c
^chi,1d61 ^d,1d48 ^delta,1d5f ^downarrow,a71c ^e,1d49 ^epsilon,1d4b ^f,1da0 ^g,1d4d ^gamma,1d5e ^h,2b0 ^i,2071
^iota,1da5 ^j,2b2 ^k,1d4f ^l,2e1 ^ltphi,1db2 ^m,1d50 ^n,207f ^o,1d52 ^p,1d56 ^phi,1d60 ^r,2b3 ^s,2e2 ^t,1d57
^theta,1dbf ^u,1d58 ^uparrow,a71b ^v,1d5b ^w,2b7 ^x,2e3 ^y,2b8 ^z,1dbb _(,208d _),208e _+,208a _-,208b _0,2080 _1,2081
_2,2082 _3,2083 _4,2084 _5,2085 _6,2086 _7,2087 _8,2088 _9,2089 _<,2f1 _=,208c _>,2f2 _a,2090 _beta,1d66 _chi,1d6a
_e,2091 _gamma,1d67 _h,2095 _i,1d62 _j,2c7c _k,2096 _l,2097 _m,2098 _n,2099 _o,2092 _p,209a _phi,1d69 _r,1d63
_rho,1d68 _s,209b _schwa,2094 _t,209c _u,1d64 _v,1d65 _x,2093 aa,e5 accurrent,23e6 acidfree,267e acute,301 adots,22f0
ae,e6 aleph,2135 allequal,224c alpha,3b1 amalg,2a3f angdnr,299f angle,2220 angles,299e angleubar,29a4 annuity,20e7
approx,2248 approxeq,224a approxeqq,2a70 approxnotequal,2246 aquarius,2652 arceq,2258 aries,2648 ast,2217 asteq,2a6e
asteraccent,20f0 astrosun,2609 asymp,224d awint,2a11 backepsilon,3f6 backppprime,2037 backpprime,2036 backprime,2035
backsim,223d backsimeq,22cd bagmember,22ff bar,304 barcap,2a43 barcup,2a42 barleftarrow,21e4
barleftarrowrightarrowbar,21b9 barovernorthwestarrow,21b8 barrightarrowdiamond,2920 barvee,22bd barwedge,22bc
bbA,1d538 bbB,1d539 bbC,2102 bbD,1d53b bbE,1d53c bbF,1d53d bbG,1d53e bbGamma,213e bbH,210d bbI,1d540 bbJ,1d541
bbK,1d542 bbL,1d543 bbM,1d544 bbN,2115 bbO,1d546 bbP,2119 bbPi,213f bbQ,211a bbR,211d bbS,1d54a bbT,1d54b bbU,1d54c
bbV,1d54d bbW,1d54e bbX,1d54f bbY,1d550 bbZ,2124 bba,1d552 bbb,1d553 bbc,1d554 bbd,1d555 bbe,1d556 bbeight,1d7e0
bbf,1d557 bbfive,1d7dd bbfour,1d7dc bbg,1d558 bbgamma,213d bbh,1d559 bbi,1d55a bbiD,2145 bbid,2146 bbie,2147 bbii,2148
bbij,2149 bbj,1d55b bbk,1d55c bbl,1d55d bbm,1d55e bbn,1d55f bbnine,1d7e1 bbo,1d560 bbone,1d7d9 bbp,1d561 bbpi,213c
bbq,1d562 bbr,1d563 bbrktbrk,23b6 bbs,1d564 bbsemi,2a1f bbseven,1d7df bbsix,1d7de bbsum,2140 bbt,1d565 bbthree,1d7db
bbtwo,1d7da bbu,1d566 bbv,1d567 bbw,1d568 bbx,1d569 bby,1d56a bbz,1d56b bbzero,1d7d8 because,2235 benzenr,23e3
beta,3b2 beth,2136 between,226c bfA,1d400 bfAlpha,1d6a8 bfB,1d401 bfBeta,1d6a9 bfC,1d402 bfChi,1d6be bfD,1d403
bfDelta,1d6ab bfDigamma,1d7ca bfE,1d404 bfEpsilon,1d6ac bfEta,1d6ae bfF,1d405 bfG,1d406 bfGamma,1d6aa bfH,1d407
bfI,1d408 bfIota,1d6b0 bfJ,1d409 bfK,1d40a bfKappa,1d6b1 bfL,1d40b bfLambda,1d6b2 bfM,1d40c bfMu,1d6b3 bfN,1d40d
bfNu,1d6b4 bfO,1d40e bfOmega,1d6c0 bfOmicron,1d6b6 bfP,1d40f bfPhi,1d6bd bfPi,1d6b7 bfPsi,1d6bf bfQ,1d410 bfR,1d411
bfRho,1d6b8 bfS,1d412 bfSigma,1d6ba bfT,1d413 bfTau,1d6bb bfTheta,1d6af bfU,1d414 bfUpsilon,1d6bc bfV,1d415 bfW,1d416
bfX,1d417 bfXi,1d6b5 bfY,1d418 bfZ,1d419 bfZeta,1d6ad bfa,1d41a bfalpha,1d6c2 bfb,1d41b bfbeta,1d6c3 bfc,1d41c
bfchi,1d6d8 bfd,1d41d bfdelta,1d6c5 bfdigamma,1d7cb bfe,1d41e bfeight,1d7d6 bfepsilon,1d6dc bfeta,1d6c8 bff,1d41f
bffive,1d7d3 bffour,1d7d2 bfg,1d420 bfgamma,1d6c4 bfh,1d421 bfi,1d422 bfiota,1d6ca bfj,1d423 bfk,1d424 bfkappa,1d6cb
bfl,1d425 bflambda,1d6cc bfm,1d426 bfmu,1d6cd bfn,1d427 bfnabla,1d6c1 bfnine,1d7d7 bfnu,1d6ce bfo,1d428 bfomega,1d6da
bfomicron,1d6d0 bfone,1d7cf bfp,1d429 bfpartial,1d6db bfphi,1d6df bfpi,1d6d1 bfpsi,1d6d9 bfq,1d42a bfr,1d42b
bfrakA,1d56c bfrakB,1d56d bfrakC,1d56e bfrakD,1d56f bfrakE,1d570 bfrakF,1d571 bfrakG,1d572 bfrakH,1d573 bfrakI,1d574
bfrakJ,1d575 bfrakK,1d576 bfrakL,1d577 bfrakM,1d578 bfrakN,1d579 bfrakO,1d57a bfrakP,1d57b bfrakQ,1d57c bfrakR,1d57d
bfrakS,1d57e bfrakT,1d57f bfrakU,1d580 bfrakV,1d581 bfrakW,1d582 bfrakX,1d583 bfrakY,1d584 bfrakZ,1d585 bfraka,1d586
bfrakb,1d587 bfrakc,1d588 bfrakd,1d589 bfrake,1d58a bfrakf,1d58b bfrakg,1d58c bfrakh,1d58d bfraki,1d58e bfrakj,1d58f
bfrakk,1d590 bfrakl,1d591 bfrakm,1d592 bfrakn,1d593 bfrako,1d594 bfrakp,1d595 bfrakq,1d596 bfrakr,1d597 bfraks,1d598
bfrakt,1d599 bfraku,1d59a bfrakv,1d59b bfrakw,1d59c bfrakx,1d59d bfraky,1d59e bfrakz,1d59f bfrho,1d6d2 bfs,1d42c
bfseven,1d7d5 bfsigma,1d6d4 bfsix,1d7d4 bft,1d42d bftau,1d6d5 bftheta,1d6c9 bfthree,1d7d1 bftwo,1d7d0 bfu,1d42e
bfupsilon,1d6d6 bfv,1d42f bfvarTheta,1d6b9 bfvarepsilon,1d6c6 bfvarkappa,1d6de bfvarphi,1d6d7 bfvarpi,1d6e1
bfvarrho,1d6e0 bfvarsigma,1d6d3 bfvartheta,1d6dd bfw,1d430 bfx,1d431 bfxi,1d6cf bfy,1d432 bfz,1d433 bfzero,1d7ce
bfzeta,1d6c7 biA,1d468 biAlpha,1d71c biB,1d469 biBeta,1d71d biC,1d46a biChi,1d732 biD,1d46b biDelta,1d71f biE,1d46c
biEpsilon,1d720 biEta,1d722 biF,1d46d biG,1d46e biGamma,1d71e biH,1d46f biI,1d470 biIota,1d724 biJ,1d471 biK,1d472
biKappa,1d725 biL,1d473 biLambda,1d726 biM,1d474 biMu,1d727 biN,1d475 biNu,1d728 biO,1d476 biOmega,1d734
biOmicron,1d72a biP,1d477 biPhi,1d731 biPi,1d72b biPsi,1d733 biQ,1d478 biR,1d479 biRho,1d72c biS,1d47a biSigma,1d72e
biT,1d47b biTau,1d72f biTheta,1d723 biU,1d47c biUpsilon,1d730 biV,1d47d biW,1d47e biX,1d47f biXi,1d729 biY,1d480
biZ,1d481 biZeta,1d721 bia,1d482 bialpha,1d736 bib,1d483 bibeta,1d737 bic,1d484 bichi,1d74c bid,1d485 bidelta,1d739
bie,1d486 biepsilon,1d750 bieta,1d73c bif,1d487 big,1d488 bigamma,1d738 bigblacktriangledown,25bc
bigblacktriangleup,25b2 bigbot,27d8 bigcap,22c2 bigcirc,25cb bigcup,22c3 bigcupdot,2a03 bigodot,2a00 bigoplus,2a01
bigotimes,2a02 bigslopedvee,2a57 bigslopedwedge,2a58 bigsqcap,2a05 bigsqcup,2a06 bigstar,2605 bigtimes,2a09
bigtop,27d9 bigtriangledown,25bd bigtriangleup,25b3 biguplus,2a04 bigvee,22c1 bigwedge,22c0 bigwhitestar,2606
bih,1d489 bii,1d48a biiota,1d73e bij,1d48b bik,1d48c bikappa,1d73f bil,1d48d bilambda,1d740 bim,1d48e bimu,1d741
bin,1d48f binabla,1d735 binu,1d742 bio,1d490 biomega,1d74e biomicron,1d744 bip,1d491 bipartial,1d74f biphi,1d753
bipi,1d745 bipsi,1d74d biq,1d492 bir,1d493 birho,1d746 bis,1d494 bisansA,1d63c bisansAlpha,1d790 bisansB,1d63d
bisansBeta,1d791 bisansC,1d63e bisansChi,1d7a6 bisansD,1d63f bisansDelta,1d793 bisansE,1d640 bisansEpsilon,1d794
bisansEta,1d796 bisansF,1d641 bisansG,1d642 bisansGamma,1d792 bisansH,1d643 bisansI,1d644 bisansIota,1d798
bisansJ,1d645 bisansK,1d646 bisansKappa,1d799 bisansL,1d647 bisansLambda,1d79a bisansM,1d648 bisansMu,1d79b
bisansN,1d649 bisansNu,1d79c bisansO,1d64a bisansOmega,1d7a8 bisansOmicron,1d79e bisansP,1d64b bisansPhi,1d7a5
bisansPi,1d79f bisansPsi,1d7a7 bisansQ,1d64c bisansR,1d64d bisansRho,1d7a0 bisansS,1d64e bisansSigma,1d7a2
bisansT,1d64f bisansTau,1d7a3 bisansTheta,1d797 bisansU,1d650 bisansUpsilon,1d7a4 bisansV,1d651 bisansW,1d652
bisansX,1d653 bisansXi,1d79d bisansY,1d654 bisansZ,1d655 bisansZeta,1d795 bisansa,1d656 bisansalpha,1d7aa
bisansb,1d657 bisansbeta,1d7ab bisansc,1d658 bisanschi,1d7c0 bisansd,1d659 bisansdelta,1d7ad bisanse,1d65a
bisansepsilon,1d7c4 bisanseta,1d7b0 bisansf,1d65b bisansg,1d65c bisansgamma,1d7ac bisansh,1d65d bisansi,1d65e
bisansiota,1d7b2 bisansj,1d65f bisansk,1d660 bisanskappa,1d7b3 bisansl,1d661 bisanslambda,1d7b4 bisansm,1d662
bisansmu,1d7b5 bisansn,1d663 bisansnabla,1d7a9 bisansnu,1d7b6 bisanso,1d664 bisansomega,1d7c2 bisansomicron,1d7b8
bisansp,1d665 bisanspartial,1d7c3 bisansphi,1d7c7 bisanspi,1d7b9 bisanspsi,1d7c1 bisansq,1d666 bisansr,1d667
bisansrho,1d7ba bisanss,1d668 bisanssigma,1d7bc bisanst,1d669 bisanstau,1d7bd bisanstheta,1d7b1 bisansu,1d66a
bisansupsilon,1d7be bisansv,1d66b bisansvarTheta,1d7a1 bisansvarepsilon,1d7ae bisansvarkappa,1d7c6 bisansvarphi,1d7bf
bisansvarpi,1d7c9 bisansvarrho,1d7c8 bisansvarsigma,1d7bb bisansvartheta,1d7c5 bisansw,1d66c bisansx,1d66d
bisansxi,1d7b7 bisansy,1d66e bisansz,1d66f bisanszeta,1d7af bisigma,1d748 bit,1d495 bitau,1d749 bitheta,1d73d
biu,1d496 biupsilon,1d74a biv,1d497 bivarTheta,1d72d bivarepsilon,1d73a bivarkappa,1d752 bivarphi,1d74b bivarpi,1d755
bivarrho,1d754 bivarsigma,1d747 bivartheta,1d751 biw,1d498 bix,1d499 bixi,1d743 biy,1d49a biz,1d49b bizeta,1d73b
bkarow,290d blackcircledrightdot,2688 blackcircledtwodots,2689 blackcircleulquadwhite,25d5 blackinwhitediamond,25c8
blackinwhitesquare,25a3 blacklefthalfcircle,25d6 blacklozenge,29eb blackpointerleft,25c4 blackpointerright,25ba
blackrighthalfcircle,25d7 blacksmiley,263b blacksquare,25a0 blacktriangle,25b4 blacktriangledown,25be
blacktriangleleft,25c0 blacktriangleright,25b6 blanksymbol,2422 blkhorzoval,2b2c blkvertoval,2b2e blockfull,2588
blockhalfshaded,2592 blocklefthalf,258c blocklowhalf,2584 blockqtrshaded,2591 blockrighthalf,2590
blockthreeqtrshaded,2593 blockuphalf,2580 bot,22a5 botsemicircle,25e1 bowtie,22c8 boxast,29c6 boxbar,25eb
boxbslash,29c5 boxcircle,29c7 boxdiag,29c4 boxdot,22a1 boxminus,229f boxplus,229e boxquestion,2370 boxtimes,22a0
boxupcaret,2353 breve,306 brokenbar,a6 bsansA,1d5d4 bsansAlpha,1d756 bsansB,1d5d5 bsansBeta,1d757 bsansC,1d5d6
bsansChi,1d76c bsansD,1d5d7 bsansDelta,1d759 bsansE,1d5d8 bsansEpsilon,1d75a bsansEta,1d75c bsansF,1d5d9 bsansG,1d5da
bsansGamma,1d758 bsansH,1d5db bsansI,1d5dc bsansIota,1d75e bsansJ,1d5dd bsansK,1d5de bsansKappa,1d75f bsansL,1d5df
bsansLambda,1d760 bsansM,1d5e0 bsansMu,1d761 bsansN,1d5e1 bsansNu,1d762 bsansO,1d5e2 bsansOmega,1d76e
bsansOmicron,1d764 bsansP,1d5e3 bsansPhi,1d76b bsansPi,1d765 bsansPsi,1d76d bsansQ,1d5e4 bsansR,1d5e5 bsansRho,1d766
bsansS,1d5e6 bsansSigma,1d768 bsansT,1d5e7 bsansTau,1d769 bsansTheta,1d75d bsansU,1d5e8 bsansUpsilon,1d76a
bsansV,1d5e9 bsansW,1d5ea bsansX,1d5eb bsansXi,1d763 bsansY,1d5ec bsansZ,1d5ed bsansZeta,1d75b bsansa,1d5ee
bsansalpha,1d770 bsansb,1d5ef bsansbeta,1d771 bsansc,1d5f0 bsanschi,1d786 bsansd,1d5f1 bsansdelta,1d773 bsanse,1d5f2
bsanseight,1d7f4 bsansepsilon,1d78a bsanseta,1d776 bsansf,1d5f3 bsansfive,1d7f1 bsansfour,1d7f0 bsansg,1d5f4
bsansgamma,1d772 bsansh,1d5f5 bsansi,1d5f6 bsansiota,1d778 bsansj,1d5f7 bsansk,1d5f8 bsanskappa,1d779 bsansl,1d5f9
bsanslambda,1d77a bsansm,1d5fa bsansmu,1d77b bsansn,1d5fb bsansnabla,1d76f bsansnine,1d7f5 bsansnu,1d77c bsanso,1d5fc
bsansomega,1d788 bsansomicron,1d77e bsansone,1d7ed bsansp,1d5fd bsanspartial,1d789 bsansphi,1d78d bsanspi,1d77f
bsanspsi,1d787 bsansq,1d5fe bsansr,1d5ff bsansrho,1d780 bsanss,1d600 bsansseven,1d7f3 bsanssigma,1d782 bsanssix,1d7f2
bsanst,1d601 bsanstau,1d783 bsanstheta,1d777 bsansthree,1d7ef bsanstwo,1d7ee bsansu,1d602 bsansupsilon,1d784
bsansv,1d603 bsansvarTheta,1d767 bsansvarepsilon,1d774 bsansvarkappa,1d78c bsansvarphi,1d785 bsansvarpi,1d78f
bsansvarrho,1d78e bsansvarsigma,1d781 bsansvartheta,1d78b bsansw,1d604 bsansx,1d605 bsansxi,1d77d bsansy,1d606
bsansz,1d607 bsanszero,1d7ec bsanszeta,1d775 bscrA,1d4d0 bscrB,1d4d1 bscrC,1d4d2 bscrD,1d4d3 bscrE,1d4d4 bscrF,1d4d5
bscrG,1d4d6 bscrH,1d4d7 bscrI,1d4d8 bscrJ,1d4d9 bscrK,1d4da bscrL,1d4db bscrM,1d4dc bscrN,1d4dd bscrO,1d4de
bscrP,1d4df bscrQ,1d4e0 bscrR,1d4e1 bscrS,1d4e2 bscrT,1d4e3 bscrU,1d4e4 bscrV,1d4e5 bscrW,1d4e6 bscrX,1d4e7
bscrY,1d4e8 bscrZ,1d4e9 bscra,1d4ea bscrb,1d4eb bscrc,1d4ec bscrd,1d4ed bscre,1d4ee bscrf,1d4ef bscrg,1d4f0
bscrh,1d4f1 bscri,1d4f2 bscrj,1d4f3 bscrk,1d4f4 bscrl,1d4f5 bscrm,1d4f6 bscrn,1d4f7 bscro,1d4f8 bscrp,1d4f9
bscrq,1d4fa bscrr,1d4fb bscrs,1d4fc bscrt,1d4fd bscru,1d4fe bscrv,1d4ff bscrw,1d500 bscrx,1d501 bscry,1d502
bscrz,1d503 bsimilarleftarrow,2b41 bsimilarrightarrow,2b47 bsolhsub,27c8 btdl,26c btimes,2a32 bullet,2022
bullseye,25ce bumpeq,224f bumpeqq,2aae c,327 cancer,264b candra,310 cap,2229 capdot,2a40 capricornus,2651
capwedge,2a44 carriagereturn,21b5 cbrt,221b cdot,22c5 cdotp,b7 cdots,22ef check,30c checkmark,2713 chi,3c7 circ,2218
circeq,2257 circlearrowleft,21ba circlearrowright,21bb circledR,ae circledS,24c8 circledast,229b circledbullet,29bf
circledcirc,229a circleddash,229d circledequal,229c circledparallel,29b7 circledrightdot,2686 circledstar,272a
circledtwodots,2687 circledwhitebullet,29be circlellquad,25f5 circlelrquad,25f6 circleonleftarrow,2b30
circleonrightarrow,21f4 circletophalfblack,25d3 circleulquad,25f4 circleurquad,25f7 circleurquadblack,25d4
circlevertfill,25cd cirfb,25d2 cirfl,25d0 cirfnint,2a10 cirfr,25d1 clefc,1d121 cleff,1d122 cleff8va,1d123
cleff8vb,1d124 clefg,1d11e clefg8va,1d11f clefg8vb,1d120 clockoint,2a0f clomeg,277 closedvarcap,2a4d closedvarcup,2a4c
closedvarcupsmashprod,2a50 clubsuit,2663 clwintegral,2231 coda,1d10c coloneq,2254 commaminus,2a29 complement,2201
cong,2245 congdot,2a6d conictaper,2332 conjquant,2a07 coprod,2210 copyright,a9 csub,2acf csube,2ad1 csup,2ad0
csupe,2ad2 cup,222a cupdot,228d cupvee,2a45 curlyeqprec,22de curlyeqsucc,22df curlyvee,22ce curlywedge,22cf
curvearrowleft,21b6 curvearrowright,21b7 dacapo,1d10a dagger,2020 daleth,2138 dalsegno,1d109 danger,2621 dashV,2ae3
dashleftharpoondown,296b dashrightharpoondown,296d dashv,22a3 dbkarow,290f dblarrowupdown,21c5 ddagger,2021
ddddot,20dc dddot,20db ddfnc,2999 ddot,308 ddots,22f1 ddotseq,2a77 defas,29cb degree,b0 del,2207 delta,3b4 dh,f0
diagdown,2572 diagup,2571 diameter,2300 diamond,22c4 diamondbotblack,2b19 diamondleftarrow,291d
diamondleftarrowbar,291f diamondleftblack,2b16 diamondrightblack,2b17 diamondsuit,2662 diamondtopblack,2b18 dicei,2680
diceii,2681 diceiii,2682 diceiv,2683 dicev,2684 dicevi,2685 digamma,3dd dingasterisk,273d disin,22f2 disjquant,2a08
div,f7 divideontimes,22c7 dj,111 dlcorn,23a3 dot,307 doteq,2250 dotequiv,2a67 dotminus,2238 dotplus,2214 dots,2026
dotsim,2a6a dotsminusdots,223a dottedcircle,25cc dottedsquare,2b1a dottimes,2a30 doublebarvee,2a62 doublepipe,1c2
doubleplus,29fa downarrow,2193 downarrowbarred,2908 downdasharrow,21e3 downdownarrows,21ca downharpoonleft,21c3
downharpoonright,21c2 downharpoonsleftright,2965 downvDash,2aea downwhitearrow,21e9 downzigzagarrow,21af
draftingarrow,279b drbkarrow,2910 droang,31a dshfnc,2506 dsol,29f6 dualmap,29df dyogh,2a4 egsdot,2a98 eighthnote,266a
elinters,23e7 ell,2113 elsdot,2a97 emdash,2014 emptyset,2205 emptysetoarr,29b3 emptysetoarrl,29b4 emptysetobar,29b1
emptysetocirc,29b2 enclosecircle,20dd enclosediamond,20df enclosesquare,20de enclosetriangle,20e4 endash,2013
enspace,2002 eparsl,29e3 epsilon,3f5 eqcirc,2256 eqcolon,2255 eqdef,225d eqdot,2a66 eqeqeq,2a76 eqgtr,22dd eqless,22dc
eqqgtr,2a9a eqqless,2a99 eqqplus,2a71 eqqsim,2a73 eqqslantgtr,2a9c eqqslantless,2a9b eqsim,2242 eqslantgtr,2a96
eqslantless,2a95 equalleftarrow,2b40 equalparallel,22d5 equiv,2261 equivDD,2a78 eqvparsl,29e5 esh,283 eta,3b7 eth,f0
euler,212f eulermascheroni,2107 euro,20ac exclamdown,a1 exists,2203 fallingdotseq,2252 fdiagovnearrow,292f
fdiagovrdiag,292c female,2640 fhr,27e fisheye,25c9 flat,266d flatflat,1d12b fltns,23e5 forall,2200 forks,2adc
forksnot,2add forkv,2ad9 fourthroot,221c frakA,1d504 frakB,1d505 frakC,212d frakD,1d507 frakE,1d508 frakF,1d509
frakG,1d50a frakH,210c frakI,2111 frakJ,1d50d frakK,1d50e frakL,1d50f frakM,1d510 frakN,1d511 frakO,1d512 frakP,1d513
frakQ,1d514 frakR,211c frakS,1d516 frakT,1d517 frakU,1d518 frakV,1d519 frakW,1d51a frakX,1d51b frakY,1d51c frakZ,2128
fraka,1d51e frakb,1d51f frakc,1d520 frakd,1d521 frake,1d522 frakf,1d523 frakg,1d524 frakh,1d525 fraki,1d526
frakj,1d527 frakk,1d528 frakl,1d529 frakm,1d52a frakn,1d52b frako,1d52c frakp,1d52d frakq,1d52e frakr,1d52f
fraks,1d530 frakt,1d531 fraku,1d532 frakv,1d533 frakw,1d534 frakx,1d535 fraky,1d536 frakz,1d537 frown,2322
fullouterjoin,27d7 gamma,3b3 ge,2265 gemini,264a geq,2265 geqq,2267 geqqslant,2afa geqslant,2a7e gescc,2aa9
gesdot,2a80 gesdoto,2a82 gesdotol,2a84 gesles,2a94 gg,226b ggg,22d9 gggnest,2af8 gimel,2137 glE,2a92 gla,2aa5 glj,2aa4
glst,294 gnapprox,2a8a gneq,2a88 gneqq,2269 gnsim,22e7 grave,300 gsime,2a8e gsiml,2a90 gtcc,2aa7 gtcir,2a7a
gtquest,2a7c gtrapprox,2a86 gtrdot,22d7 gtreqless,22db gtreqqless,2a8c gtrless,2277 gtrsim,2273 guillemotleft,ab
guillemotright,bb guilsinglleft,2039 guilsinglright,203a gvertneqq,2269+fe00 hat,302 hatapprox,2a6f hbar,127
heartsuit,2661 hermaphrodite,26a5 hermitconjmatrix,22b9 hexagon,2394 hexagonblack,2b23 highminus,af hksearow,2925
hkswarow,2926 hlmrk,2d1 hookleftarrow,21a9 hookrightarrow,21aa hookunderrightarrow,1f8b2 house,2302 hrectangle,25ad
hrectangleblack,25ac hslash,210f hspace,200a hvlig,195 iff,27fa iiiint,2a0c iiint,222d iint,222c image,22b7 imath,131
impliedby,27f8 implies,27f9 in,2208 increment,2206 indep,2aeb infty,221e inglst,296 int,222b intBar,2a0e intbar,2a0d
intcap,2a19 intcup,2a1a intercal,22ba interleave,2af4 intprod,2a3c intprodr,2a3d intx,2a18 inversewhitecircle,25d9
invnot,2310 invv,28c invw,28d invwhitelowerhalfcircle,25db invwhiteupperhalfcircle,25da iota,3b9 isansA,1d608
isansB,1d609 isansC,1d60a isansD,1d60b isansE,1d60c isansF,1d60d isansG,1d60e isansH,1d60f isansI,1d610 isansJ,1d611
isansK,1d612 isansL,1d613 isansM,1d614 isansN,1d615 isansO,1d616 isansP,1d617 isansQ,1d618 isansR,1d619 isansS,1d61a
isansT,1d61b isansU,1d61c isansV,1d61d isansW,1d61e isansX,1d61f isansY,1d620 isansZ,1d621 isansa,1d622 isansb,1d623
isansc,1d624 isansd,1d625 isanse,1d626 isansf,1d627 isansg,1d628 isansh,1d629 isansi,1d62a isansj,1d62b isansk,1d62c
isansl,1d62d isansm,1d62e isansn,1d62f isanso,1d630 isansp,1d631 isansq,1d632 isansr,1d633 isanss,1d634 isanst,1d635
isansu,1d636 isansv,1d637 isansw,1d638 isansx,1d639 isansy,1d63a isansz,1d63b isinE,22f9 isindot,22f5 isinobar,22f7
isins,22f4 isinvb,22f8 itA,1d434 itAlpha,1d6e2 itB,1d435 itBeta,1d6e3 itC,1d436 itChi,1d6f8 itD,1d437 itDelta,1d6e5
itE,1d438 itEpsilon,1d6e6 itEta,1d6e8 itF,1d439 itG,1d43a itGamma,1d6e4 itH,1d43b itI,1d43c itIota,1d6ea itJ,1d43d
itK,1d43e itKappa,1d6eb itL,1d43f itLambda,1d6ec itM,1d440 itMu,1d6ed itN,1d441 itNu,1d6ee itO,1d442 itOmega,1d6fa
itOmicron,1d6f0 itP,1d443 itPhi,1d6f7 itPi,1d6f1 itPsi,1d6f9 itQ,1d444 itR,1d445 itRho,1d6f2 itS,1d446 itSigma,1d6f4
itT,1d447 itTau,1d6f5 itTheta,1d6e9 itU,1d448 itUpsilon,1d6f6 itV,1d449 itW,1d44a itX,1d44b itXi,1d6ef itY,1d44c
itZ,1d44d itZeta,1d6e7 ita,1d44e italpha,1d6fc itb,1d44f itbeta,1d6fd itc,1d450 itchi,1d712 itd,1d451 itdelta,1d6ff
ite,1d452 itepsilon,1d716 iteta,1d702 itf,1d453 itg,1d454 itgamma,1d6fe ith,210e iti,1d456 itimath,1d6a4 itiota,1d704
itj,1d457 itjmath,1d6a5 itk,1d458 itkappa,1d705 itl,1d459 itlambda,1d706 itm,1d45a itmu,1d707 itn,1d45b itnabla,1d6fb
itnu,1d708 ito,1d45c itomega,1d714 itomicron,1d70a itp,1d45d itpartial,1d715 itphi,1d719 itpi,1d70b itpsi,1d713
itq,1d45e itr,1d45f itrho,1d70c its,1d460 itsigma,1d70e itt,1d461 ittau,1d70f ittheta,1d703 itu,1d462 itupsilon,1d710
itv,1d463 itvarTheta,1d6f3 itvarepsilon,1d700 itvarkappa,1d718 itvarphi,1d711 itvarpi,1d71b itvarrho,1d71a
itvarsigma,1d70d itvartheta,1d717 itw,1d464 itx,1d465 itxi,1d709 ity,1d466 itz,1d467 itzeta,1d701 jmath,237 join,2a1d
jupiter,2643 k,328 kappa,3ba kernelcontraction,223b koppa,3df l,142 lambda,3bb langle,27e8 lat,2aab late,2aad
lazysinv,223e lceil,2308 ldots,2026 ldq,201c le,2264 leftarrow,2190 leftarrowapprox,2b4a leftarrowbackapprox,2b42
leftarrowbsimilar,2b4b leftarrowless,2977 leftarrowonoplus,2b32 leftarrowplus,2946 leftarrowsubset,297a
leftarrowtail,21a2 leftarrowtriangle,21fd leftarrowx,2b3e leftbkarrow,290c leftcurvedarrow,2b3f leftdasharrow,21e0
leftdbkarrow,290e leftdotarrow,2b38 leftharpoonaccent,20d0 leftharpoondown,21bd leftharpoonsupdown,2962
leftharpoonup,21bc leftharpoonupdash,296a leftleftarrows,21c7 leftmoon,263e leftouterjoin,27d5 leftrepeatsign,1d106
leftrightarrow,2194 leftrightarrowcircle,2948 leftrightarrows,21c6 leftrightarrowtriangle,21ff
leftrightharpoondownup,294b leftrightharpoons,21cb leftrightharpoonsdown,2967 leftrightharpoonsup,2966
leftrightharpoonupdown,294a leftrightsquigarrow,21ad leftsquigarrow,21dc leftthreearrows,2b31 leftthreetimes,22cb
leftwavearrow,219c leftwhitearrow,21e6 leo,264c leq,2264 leqq,2266 leqqslant,2af9 leqslant,2a7d lescc,2aa8 lesdot,2a7f
lesdoto,2a81 lesdotor,2a83 lesges,2a93 lessapprox,2a85 lessdot,22d6 lesseqgtr,22da lesseqqgtr,2a8b lessgtr,2276
lesssim,2272 lfloor,230a lgE,2a91 lgblkcircle,2b24 lgblksquare,2b1b lgwhtcircle,25ef lgwhtsquare,2b1c libra,264e
linefeed,21b4 ll,226a llarc,25df llblacktriangle,25e3 llbracket,27e6 llcorner,231e lllnest,2af7 lltriangle,25fa
lmoustache,23b0 lmrk,2d0 lnapprox,2a89 lneq,2a87 lneqq,2268 lnsim,22e6 longleftarrow,27f5 longleftrightarrow,27f7
longleftsquigarrow,2b33 longmapsfrom,27fb longmapsto,27fc longrightarrow,27f6 longrightsquigarrow,27ff
looparrowleft,21ab looparrowright,21ac low,2d5 lowint,2a1c lozenge,25ca lpargt,29a0 lq,2018 lrarc,25de
lrblacktriangle,25e2 lrcorner,231f lrtriangle,25ff lrtriangleeq,29e1 lsime,2a8d lsimg,2a8f lsqhook,2acd ltcc,2aa6
ltcir,2a79 ltimes,22c9 ltlmr,271 ltln,272 ltphi,278 ltquest,2a7b lvboxline,23b8 lvertneqq,2268+fe00 male,2642
maltese,2720 mapsdown,21a7 mapsfrom,21a4 mapsto,21a6 mapsup,21a5 mars,2642 mdblkcircle,26ab mdblkdiamond,2b25
mdblklozenge,2b27 mdblksquare,25fc mdlgblkcircle,25cf mdlgblkdiamond,25c6 mdlgwhtdiamond,25c7 mdsmblksquare,25fe
mdsmwhtcircle,26ac mdsmwhtsquare,25fd mdwhtcircle,26aa mdwhtdiamond,2b26 mdwhtlozenge,2b28 mdwhtsquare,25fb
measangledltosw,29af measangledrtose,29ae measangleldtosw,29ab measanglelutonw,29a9 measanglerdtose,29aa
measanglerutone,29a8 measangleultonw,29ad measangleurtone,29ac measeq,225e measuredangle,2221 measuredangleleft,299b
medblackstar,2b51 medwhitestar,2b50 mercury,263f mho,2127 mid,2223 midbarvee,2a5d midbarwedge,2a5c minhat,2a5f
minus,2212 minusdot,2a2a minusfdots,2a2b minusrdots,2a2c mlcp,2adb models,22a7 modtwosum,2a0a mp,2213 mu,3bc
multimap,22b8 nBumpeq,224e+338 nHdownarrow,21df nHuparrow,21de nLeftarrow,21cd nLeftrightarrow,21ce nRightarrow,21cf
nVDash,22af nVdash,22ae nVleftarrow,21fa nVleftarrowtail,2b3a nVleftrightarrow,21fc nVrightarrow,21fb
nVrightarrowtail,2915 nVtwoheadleftarrow,2b35 nVtwoheadleftarrowtail,2b3d nVtwoheadrightarrow,2901
nVtwoheadrightarrowtail,2918 nabla,2207 nand,22bc napprox,2249 nasymp,226d natural,266e nbumpeq,224f+338 ncong,2247
ne,2260 nearrow,2197 neg,ac neovnwarrow,2931 neovsearrow,292e neptune,2646 neq,2260 neqsim,2242+338 nequiv,2262
neuter,26b2 nexists,2204 ng,14b ngeq,2271 ngeqslant,2a7e+338 ngtr,226f ngtrsim,2275 ni,220b niobar,22fe nis,22fc
nisd,22fa nleftarrow,219a nleftrightarrow,21ae nleq,2270 nleqslant,2a7d+338 nless,226e nlesssim,2274 nmid,2224
nni,220c nolinebreak,2060 nor,22bd not,338 notbackslash,2340 note128th,1d164 note16th,1d161 note32th,1d162
note64th,1d163 note8th,1d160 notedoublewhole,1d15c notehalf,1d15e notequarter,1d15f notewhole,1d15d
notgreaterless,2279 notin,2209 notlessgreater,2278 notslash,233f nparallel,2226 npolint,2a14 nprec,2280
npreccurlyeq,22e0 npreceq,2aaf+338 nprecsim,227e+338 nrightarrow,219b nrleg,19e nsim,2241 nsime,2244 nsqsubseteq,22e2
nsqsupseteq,22e3 nsubset,2284 nsubseteq,2288 nsubseteqq,2ac5+338 nsucc,2281 nsucccurlyeq,22e1 nsucceq,2ab0+338
nsuccsim,227f+338 nsupset,2285 nsupseteq,2289 nsupseteqq,2ac6+338 ntriangleleft,22ea ntrianglelefteq,22ec
ntriangleright,22eb ntrianglerighteq,22ed nu,3bd numero,2116 nvDash,22ad nvLeftarrow,2902 nvLeftrightarrow,2904
nvRightarrow,2903 nvdash,22ac nvleftarrow,21f7 nvleftarrowtail,2b39 nvleftrightarrow,21f9 nvrightarrow,21f8
nvrightarrowtail,2914 nvtwoheadleftarrow,2b34 nvtwoheadleftarrowtail,2b3c nvtwoheadrightarrow,2900
nvtwoheadrightarrowtail,2917 nwarrow,2196 nwovnearrow,2932 o,f8 obar,233d obslash,29b8 ocirc,30a ocommatopright,315
odiv,2a38 odot,2299 odotslashdot,29bc oe,153 ogreaterthan,29c1 ohm,2126 oiiint,2230 oiint,222f oint,222e
ointctrclockwise,2233 oldKoppa,3d8 oldkoppa,3d9 olessthan,29c0 omega,3c9 omicron,3bf ominus,2296 openbracketleft,27e6
openbracketright,27e7 openo,254 oplus,2295 opluslhrim,2a2d oplusrhrim,2a2e ordfeminine,aa ordmasculine,ba
original,22b6 oslash,2298 otimes,2297 otimeshat,2a36 otimeslhrim,2a34 otimesrhrim,2a35 oturnedcomma,312 overbar,305
overbrace,23de overbracket,23b4 overleftarrow,20d6 overleftrightarrow,20e1 ovhook,309 palh,321 parallel,2225
parallelogram,25b1 parallelogramblack,25b0 partial,2202 partialmeetcontraction,2aa3 pbgam,264 pentagon,2b20
pentagonblack,2b1f perp,27c2 perspcorrespond,2a5e pertenthousand,2031 perthousand,2030 pes,20a7 pgamma,263 phi,3d5
pi,3c0 pisces,2653 pitchfork,22d4 planck,210e plusdot,2a25 pluseqq,2a72 plushat,2a23 plussim,2a26 plussubtwo,2a27
plustrif,2a28 pluto,2647 pm,b1 pointint,2a15 postalmark,3012 pppprime,2057 ppprime,2034 pprime,2033 prec,227a
precapprox,2ab7 preccurlyeq,227c preceq,2aaf preceqq,2ab3 precnapprox,2ab9 precneq,2ab1 precneqq,2ab5 precnsim,22e8
precsim,227e prime,2032 prod,220f profline,2312 profsurf,2313 propto,221d prurel,22b0 pscrv,28b psi,3c8 pupsil,28a
quad,2003 quarternote,2669 questeq,225f questiondown,bf rLarr,2944 rais,2d4 rangle,27e9 rarrx,2947 rasp,2bc rceil,2309
rdiagovfdiag,292b rdiagovsearrow,2930 rdq,201d reapos,201b recorder,2315 reglst,295 rest128th,1d142 rest16th,1d13f
rest32th,1d140 rest64th,1d141 rest8th,1d13e resthalf,1d13c restmulti,1d13a restquarter,1d13d restwhole,1d13b
revangle,29a3 revangleubar,29a5 revemptyset,29b0 rfloor,230b rh,322 rho,3c1 rightangle,221f rightanglearc,22be
rightanglemdot,299d rightarrow,2192 rightarrowbackapprox,2b48 rightarrowbar,21e5 rightarrowbsimilar,2b4c
rightarrowdiamond,291e rightarrowgtr,2b43 rightarrowplus,2945 rightarrowsupset,2b44 rightarrowtail,21a3
rightarrowtriangle,21fe rightdasharrow,21e2 rightdotarrow,2911 rightharpoonaccent,20d1 rightharpoondown,21c1
rightharpoonsupdown,2964 rightharpoonup,21c0 rightharpoonupdash,296c rightleftarrows,21c4 rightleftharpoons,21cc
rightleftharpoonsdown,2969 rightleftharpoonsup,2968 rightmoon,263d rightouterjoin,27d6 rightpentagon,2b54
rightpentagonblack,2b53 rightrepeatsign,1d107 rightrightarrows,21c9 rightsquigarrow,21dd rightthreearrows,21f6
rightthreetimes,22cc rightwavearrow,219d rightwhitearrow,21e8 ringplus,2a22 risingdotseq,2253 rl,27c rmoustache,23b1
rppolint,2a12 rq,2019 rrbracket,27e7 rsolbar,29f7 rsqhook,2ace rtimes,22ca rtld,256 rtll,26d rtln,273 rtlr,27d
rtls,282 rtlt,288 rtlz,290 rttrnr,27b rvboxline,23b9 rvbull,25d8 sagittarius,2650 sampi,3e1 sansA,1d5a0 sansB,1d5a1
sansC,1d5a2 sansD,1d5a3 sansE,1d5a4 sansF,1d5a5 sansG,1d5a6 sansH,1d5a7 sansI,1d5a8 sansJ,1d5a9 sansK,1d5aa
sansL,1d5ab sansLmirrored,2143 sansLturned,2142 sansM,1d5ac sansN,1d5ad sansO,1d5ae sansP,1d5af sansQ,1d5b0
sansR,1d5b1 sansS,1d5b2 sansT,1d5b3 sansU,1d5b4 sansV,1d5b5 sansW,1d5b6 sansX,1d5b7 sansY,1d5b8 sansZ,1d5b9
sansa,1d5ba sansb,1d5bb sansc,1d5bc sansd,1d5bd sanse,1d5be sanseight,1d7ea sansf,1d5bf sansfive,1d7e7 sansfour,1d7e6
sansg,1d5c0 sansh,1d5c1 sansi,1d5c2 sansj,1d5c3 sansk,1d5c4 sansl,1d5c5 sansm,1d5c6 sansn,1d5c7 sansnine,1d7eb
sanso,1d5c8 sansone,1d7e3 sansp,1d5c9 sansq,1d5ca sansr,1d5cb sanss,1d5cc sansseven,1d7e9 sanssix,1d7e8 sanst,1d5cd
sansthree,1d7e5 sanstwo,1d7e4 sansu,1d5ce sansv,1d5cf sansw,1d5d0 sansx,1d5d1 sansy,1d5d2 sansz,1d5d3 sanszero,1d7e2
saturn,2644 sbbrg,32a sblhr,2d3 sbrhr,2d2 schwa,259 scorpio,264f scpolint,2a13 scrA,1d49c scrB,212c scrC,1d49e
scrD,1d49f scrE,2130 scrF,2131 scrG,1d4a2 scrH,210b scrI,2110 scrJ,1d4a5 scrK,1d4a6 scrL,2112 scrM,2133 scrN,1d4a9
scrO,1d4aa scrP,1d4ab scrQ,1d4ac scrR,211b scrS,1d4ae scrT,1d4af scrU,1d4b0 scrV,1d4b1 scrW,1d4b2 scrX,1d4b3
scrY,1d4b4 scrZ,1d4b5 scra,1d4b6 scrb,1d4b7 scrc,1d4b8 scrd,1d4b9 scre,212f scrf,1d4bb scrg,210a scrh,1d4bd scri,1d4be
scrj,1d4bf scrk,1d4c0 scrl,1d4c1 scrm,1d4c2 scrn,1d4c3 scro,2134 scrp,1d4c5 scrq,1d4c6 scrr,1d4c7 scrs,1d4c8
scrt,1d4c9 scru,1d4ca scrv,1d4cb scrw,1d4cc scrx,1d4cd scry,1d4ce scrz,1d4cf scurel,22b1 searrow,2198 segno,1d10b
seovnearrow,292d setminus,2216 sharp,266f sharpsharp,1d12a shuffle,29e2 sigma,3c3 sim,223c simeq,2243 simgE,2aa0
simgtr,2a9e similarleftarrow,2b49 simlE,2a9f simless,2a9d simminussim,2a6c simplus,2a24 simrdots,2a6b sinewave,223f
smallblacktriangleleft,25c2 smallblacktriangleright,25b8 smallin,220a smallni,220d smalltriangleleft,25c3
smalltriangleright,25b9 smashtimes,2a33 smblkdiamond,2b29 smblklozenge,2b2a smblksquare,25aa smeparsl,29e4 smile,2323
smt,2aaa smte,2aac smwhitestar,2b52 smwhtcircle,25e6 smwhtlozenge,2b2b smwhtsquare,25ab sout,336 spadesuit,2660
sphericalangle,2222 sphericalangleup,29a1 sqcap,2293 sqcup,2294 sqfl,25e7 sqfnw,2519 sqfr,25e8 sqfse,25ea
sqlozenge,2311 sqrint,2a16 sqrt,221a sqrtbottom,23b7 sqsubset,228f sqsubseteq,2291 sqsubsetneq,22e4 sqsupset,2290
sqsupseteq,2292 sqsupsetneq,22e5 square,25a1 squarebotblack,2b13 squarecrossfill,25a9 squarehfill,25a4
squarehvfill,25a6 squarellblack,2b15 squarellquad,25f1 squarelrquad,25f2 squareneswfill,25a8 squarenwsefill,25a7
squaretopblack,2b12 squareulblack,25e9 squareulquad,25f0 squareurblack,2b14 squareurquad,25f3 squarevfill,25a5
squoval,25a2 ss,df star,22c6 starequal,225b sterling,a3 stigma,3db strike,336 strns,23e4 subedot,2ac3 submult,2ac1
subset,2282 subsetapprox,2ac9 subsetdot,2abd subseteq,2286 subseteqq,2ac5 subsetneq,228a subsetneqq,2acb
subsetplus,2abf subsim,2ac7 subsub,2ad5 subsup,2ad3 succ,227b succapprox,2ab8 succcurlyeq,227d succeq,2ab0
succeqq,2ab4 succnapprox,2aba succneq,2ab2 succneqq,2ab6 succnsim,22e9 succsim,227f sum,2211 sumint,2a0b sun,263c
supdsub,2ad8 supedot,2ac4 suphsol,27c9 suphsub,2ad7 supmult,2ac2 supset,2283 supsetapprox,2aca supsetdot,2abe
supseteq,2287 supseteqq,2ac6 supsetneq,228b supsetneqq,2acc supsetplus,2ac0 supsim,2ac8 supsub,2ad4 supsup,2ad6
surd,221a swarrow,2199 tau,3c4 taurus,2649 tdcol,2af6 tesh,2a7 th,fe therefore,2234 theta,3b8 thickspace,2005
thinspace,2009 threedangle,27c0 threeunderdot,20e8 tieconcat,2040 tilde,303 tildelow,2dc tildetrpl,224b times,d7
timesbar,2a31 to,2192 toea,2928 tona,2927 top,22a4 topbot,2336 topsemicircle,25e0 tosa,2929 towa,292a trademark,2122
trapezium,23e2 trianglecdot,25ec triangledown,25bf triangleleft,25c1 triangleleftblack,25ed trianglelefteq,22b4
triangleminus,2a3a triangleplus,2a39 triangleq,225c triangleright,25b7 trianglerightblack,25ee trianglerighteq,22b5
triangletimes,2a3b tricolon,205d tripleplus,29fb trna,250 trnh,265 trnm,26f trnmlr,270 trnr,279 trnrl,27a trnsa,252
trnt,287 trny,28e ttA,1d670 ttB,1d671 ttC,1d672 ttD,1d673 ttE,1d674 ttF,1d675 ttG,1d676 ttH,1d677 ttI,1d678 ttJ,1d679
ttK,1d67a ttL,1d67b ttM,1d67c ttN,1d67d ttO,1d67e ttP,1d67f ttQ,1d680 ttR,1d681 ttS,1d682 ttT,1d683 ttU,1d684
ttV,1d685 ttW,1d686 ttX,1d687 ttY,1d688 ttZ,1d689 tta,1d68a ttb,1d68b ttc,1d68c ttd,1d68d tte,1d68e tteight,1d7fe
ttf,1d68f ttfive,1d7fb ttfour,1d7fa ttg,1d690 tth,1d691 tti,1d692 ttj,1d693 ttk,1d694 ttl,1d695 ttm,1d696 ttn,1d697
ttnine,1d7ff tto,1d698 ttone,1d7f7 ttp,1d699 ttq,1d69a ttr,1d69b tts,1d69c ttseven,1d7fd ttsix,1d7fc ttt,1d69d
ttthree,1d7f9 tttwo,1d7f8 ttu,1d69e ttv,1d69f ttw,1d6a0 ttx,1d6a1 tty,1d6a2 ttz,1d6a3 ttzero,1d7f6 turnangle,29a2
turnediota,2129 turnednot,2319 turnk,29e twocaps,2a4b twocups,2a4a twoheaddownarrow,21a1 twoheadleftarrow,219e
twoheadleftarrowtail,2b3b twoheadleftdbkarrow,2b37 twoheadmapsfrom,2b36 twoheadmapsto,2905 twoheadrightarrow,21a0
twoheadrightarrowtail,2916 twoheaduparrow,219f twoheaduparrowcircle,2949 twonotes,266b u,2d8 ularc,25dc
ulblacktriangle,25e4 ulcorner,231c ultriangle,25f8 uminus,2a41 underbar,332 underbrace,23df underbracket,23b5
underleftarrow,20ee underleftharpoondown,20ed underleftrightarrow,34d underrightarrow,20ef underrightharpoondown,20ec
upand,214b uparrow,2191 uparrowbarred,2909 updasharrow,21e1 updownarrow,2195 updownarrowbar,21a8
updownharpoonleftright,294d updownharpoonrightleft,294c upharpoonleft,21bf upharpoonright,21be
upharpoonsleftright,2963 upin,27d2 upint,2a1b uplus,228e upsilon,3c5 upuparrows,21c8 upvDash,2aeb upwhitearrow,21e7
uranus,2645 urarc,25dd urblacktriangle,25e5 urcorner,231d urtriangle,25f9 vDash,22a8 varTheta,3f4 varbarwedge,2305
varbeta,3d0 varcarriagereturn,23ce varclubsuit,2667 vardiamondsuit,2666 vardoublebarwedge,2306 varepsilon,3b5
varheartsuit,2665 varhexagon,2b21 varhexagonblack,2b22 varhexagonlrbonds,232c varisinobar,22f6 varisins,22f3
varkappa,3f0 varlrtriangle,22bf varniobar,22fd varnis,22fb varnothing,2205 varointclockwise,2232 varphi,3c6 varpi,3d6
varrho,3f1 varsigma,3c2 varspadesuit,2664 varstar,2736 varsubsetneqq,228a+fe00 varsupsetneq,228b+fe00 vartheta,3d1
vartriangle,25b5 vartriangleleft,22b2 vartriangleright,22b3 varveebar,2a61 vdash,22a2 vdots,22ee vec,20d7 vee,2228
veebar,22bb veedot,27c7 veedoublebar,2a63 veeeq,225a veemidvert,2a5b veeodot,2a52 venus,2640 verti,2cc
vertoverlay,20d2 verts,2c8 verymuchless,22d8 viewdata,2317 virgo,264d visiblespace,2423 vrectangleblack,25ae
vrecto,25af vysmblkcircle,2219 vysmblksquare,2b1d vysmwhtsquare,2b1e wedge,2227 wedgedot,27d1 wedgedoublebar,2a60
wedgemidvert,2a5a wedgeodot,2a51 wedgeonwedge,2a55 wedgeq,2259 whitearrowupfrombar,21ea whiteinwhitetriangle,27c1
whitepointerleft,25c5 whitepointerright,25bb whthorzoval,2b2d whtvertoval,2b2f wideangledown,29a6 wideangleup,29a7
widebridgeabove,20e9 wideutilde,330 wp,2118 wr,2240 xi,3be xor,22bb xrat,211e yen,a5 yogh,292 zeta,3b6
"""
